"""What importing lessonlib loads, what it leaves alone, and which way its imports run."""

import ast
import subprocess
import sys
from graphlib import CycleError, TopologicalSorter
from importlib.util import resolve_name
from pathlib import Path

import pytest

ROOT = Path(__file__).parents[1]
SOURCES = sorted(ROOT.glob("lessonlib/**/*.py"))
# A part may import itself and the parts with a lower number.
LAYERS = {"common": 0, "__version__": 0, "metrics": 1, "intervals": 2, "tables": 2}
LAYERS |= {"models": 2, "datasets": 2, "_names": 3, "plots": 3, "widgets": 4}
LAYERS |= {"reports": 5, "exercises": 5, "course": 6, "marking": 7}
COMMAND_LINE = 8  # the modules at the top of the package


def dotted(path):
    return ".".join(path.relative_to(ROOT).with_suffix("").parts)


def imported_by(path):
    """The full name of everything that a file imports, inside functions too."""
    package = dotted(path).rpartition(".")[0]
    for node in ast.walk(ast.parse(path.read_text(encoding="utf-8"))):
        if isinstance(node, ast.Import):
            yield from (alias.name for alias in node.names)
        elif isinstance(node, ast.ImportFrom):
            module = resolve_name("." * node.level + (node.module or ""), package)
            is_ours = module.partition(".")[0] == "lessonlib"
            yield from (f"{module}.{alias.name}" if is_ours else module for alias in node.names)


def in_a_new_python(code):
    done = subprocess.run([sys.executable, "-c", code], cwd=ROOT, capture_output=True, text=True)
    assert done.returncode == 0, done.stderr


def test_the_package_alone_loads_nothing_heavy_until_it_is_used():
    in_a_new_python("""
import sys, lessonlib
heavy = {"matplotlib", "sklearn", "ipywidgets", "anywidget", "scipy"} & set(sys.modules)
assert not heavy, heavy
assert lessonlib.plots.roc_curve and "matplotlib" in sys.modules
""")


@pytest.mark.parametrize(
    "work",
    [
        "with contextlib.suppress(SystemExit): main(['--help'])",
        "main(['start', folder, '--no-launch']); main(['status', folder])",
        "main(['start', folder, '--no-launch', '--language', 'zh']); main(['status', folder])",
        "import lessonlib.course.saving",
    ],
)
def test_the_quick_commands_and_the_save_hook_load_no_arrays(work, tmp_path):
    in_a_new_python(f"""
import contextlib, sys
from lessonlib.cli import main
folder = {str(tmp_path)!r}
{work}
heavy = {{"numpy", "pandas", "IPython", "babel"}} & set(sys.modules)
assert not heavy, heavy
""")


@pytest.mark.slow
def test_no_module_changes_global_state():
    """The libraries are loaded first, since some of them add warning filters of their own."""
    names = {name for path in SOURCES for name in imported_by(path)}
    libraries = sorted(name for name in names if not name.startswith("lessonlib"))
    ours = [dotted(path).removesuffix(".__init__") for path in SOURCES if path.stem != "__main__"]
    in_a_new_python(f"""
import importlib, random, warnings
import matplotlib, numpy, pandas, sklearn

def state():
    return {{
        "rcParams": dict.copy(matplotlib.rcParams),
        "NumPy's seed": repr(numpy.random.get_state()),
        "NumPy's settings": (numpy.geterr(), numpy.get_printoptions()),
        "Python's seed": random.getstate(),
        "warning filters": list(warnings.filters),
        "scikit-learn's settings": sklearn.get_config(),
    }}

for name in {libraries}:
    importlib.import_module(name)
before = state()
for name in {ours}:
    importlib.import_module(name)
    changed = [key for key, value in state().items() if value != before[key]]
    assert not changed, (name, changed)
""")


def test_imports_run_one_way():
    upward = []
    for path in SOURCES:
        part = dotted(path).split(".")[1]
        for name in imported_by(path):
            package, target, *_ = f"{name}.".split(".")
            if package == "lessonlib" and target != part:
                own, other = (LAYERS.get(p, COMMAND_LINE) for p in (part, target))
                if other >= own and own != COMMAND_LINE:
                    upward.append(f"{dotted(path)} imports {name}")
    assert not upward


def circle_among(imports):
    """The modules in a circle of imports, or an empty list if there is none."""
    try:
        TopologicalSorter(imports).prepare()
    except CycleError as error:
        return error.args[1]
    return []


def test_no_modules_import_each_other_in_a_circle():
    """Imports inside a function, and those made only for the type checker, count too."""
    modules = {dotted(path).removesuffix(".__init__"): path for path in SOURCES}
    imports = {}
    for module, path in modules.items():
        names = {name if name in modules else name.rpartition(".")[0] for name in imported_by(path)}
        imports[module] = (names & set(modules)) - {module}
    assert circle_among(imports) == []

    imports["lessonlib.common.errors"].add("lessonlib.cli")
    assert "lessonlib.cli" in circle_among(imports)


@pytest.mark.parametrize("part", ["", ".datasets", ".models", ".plots", ".widgets"])
def test_every_public_name_has_a_docstring(part):
    module = __import__(f"lessonlib{part}", fromlist=["__all__"])
    assert [name for name in module.__all__ if not getattr(module, name).__doc__] == []


def test_each_stage_of_a_report_imports_only_those_before_it():
    stages, wrong = ["options", "results", "wording", "cautions", "sections", "rendering"], []
    for number, stage in enumerate(stages):
        allowed = tuple(f"lessonlib.reports.{earlier}" for earlier in stages[: number + 1])
        for path in ROOT.glob(f"lessonlib/reports/{stage}/*.py"):
            ours = [name for name in imported_by(path) if name.startswith("lessonlib.reports")]
            wrong += [(dotted(path), name) for name in ours if not name.startswith(allowed)]
    assert not wrong


def test_a_reports_page_loads_only_what_it_needs():
    in_a_new_python("""
import sys, lessonlib.reports.rendering.page
heavy = {"sklearn", "anywidget", "IPython", "scipy", "matplotlib.pyplot"} & set(sys.modules)
assert not heavy, heavy
""")
