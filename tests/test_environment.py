"""environment.yml installs what pyproject.toml asks for."""

import tomllib
from pathlib import Path

import yaml

ROOT = Path(__file__).parents[1]
PROJECT = tomllib.loads((ROOT / "pyproject.toml").read_text(encoding="utf-8"))["project"]
ENVIRONMENT = yaml.safe_load((ROOT / "environment.yml").read_text(encoding="utf-8"))
MENUS = "jupyterlab-language-pack-zh-cn>=4.2"


def test_the_same_packages_with_the_same_bounds():
    # conda-forge's "matplotlib" is matplotlib-base and Qt, which the lessons don't use.
    wanted = {entry.replace("matplotlib", "matplotlib-base") for entry in PROJECT["dependencies"]}
    wanted |= {f"python{PROJECT['requires-python']}", "nbval", "pytest", "pytest-xdist", "pip"}
    wanted.remove(MENUS)
    wanted = {entry for entry in wanted if ";" not in entry}  # a bound for one platform's wheels
    assert {entry for entry in ENVIRONMENT["dependencies"] if isinstance(entry, str)} == wanted


def test_all_but_the_course_and_its_menus_comes_from_conda_forge():
    assert ENVIRONMENT["channels"] == ["conda-forge", "nodefaults"]
    from_pip = [entry for entry in ENVIRONMENT["dependencies"] if isinstance(entry, dict)]
    assert from_pip == [{"pip": [MENUS, "--editable ."]}]
