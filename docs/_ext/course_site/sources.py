"""Read pages from outside docs/ where they lie, so that one relative link suits GitHub too."""

import os
from collections.abc import Iterable
from pathlib import Path

from sphinx.application import Sphinx
from sphinx.project import Project

from lessonlib.common.files import NOTEBOOKS
from lessonlib.common.language import current
from lessonlib.course.notebooks import lessons_in


class Repository(Project):
    """The pages in docs/, the notebooks of this edition, and the credits for the data."""

    def __init__(self, docs: Path, suffixes: Iterable[str]) -> None:
        super().__init__(docs, suffixes)
        notebooks = lessons_in(NOTEBOOKS, current()).glob("*.ipynb")
        self.outside = {f"notebooks/{path.stem}": path for path in notebooks}
        if current() == "en":
            self.outside["data/README"] = docs.parent / "data" / "README.md"

    def discover(
        self, exclude_paths: Iterable[str] = (), include_paths: Iterable[str] = ("**",)
    ) -> set[str]:
        super().discover(exclude_paths, include_paths)
        self.docnames.update(self.outside)
        return self.docnames

    def path2doc(self, filename: str | os.PathLike[str]) -> str | None:
        path = (self.srcdir / filename).resolve()
        if path.is_relative_to(self.srcdir):
            return super().path2doc(filename)
        if path.suffix == ".ipynb":  # a link to either edition leads to this one
            return f"notebooks/{path.stem}"
        return next((name for name, page in self.outside.items() if page == path), None)

    def doc2path(self, docname: str, absolute: bool) -> Path:
        if docname not in self.outside:
            return super().doc2path(docname, absolute)
        path = self.outside[docname]
        return path if absolute else Path(os.path.relpath(path, self.srcdir))


def look_beyond_docs(app: Sphinx) -> None:
    repository = Repository(Path(app.srcdir), app.config.source_suffix)
    repository.restore(app.project)
    app.project = app.env.project = repository


def keep_scratch_files_in_the_build(app: Sphinx) -> None:
    """myst-nb would unpack the figures into a folder beside OUT."""
    scratch = str(app.doctreedir / "outputs")
    app.env.mystnb_config = app.env.mystnb_config.copy(output_folder=scratch)
