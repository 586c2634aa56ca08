import pytest

from lessonlib.course import notebooks
from lessonlib.marking import running
from lessonlib.marking.marks import Mark
from lessonlib.marking.submissions import in_a_download
from lessonlib.marking.unpacking import Unpacker
from tests.course.folders import written, zipped


@pytest.fixture
def read(tmp_path):
    """Find the students in these files, or with `read.source` in a zip or a folder."""

    def read(contents, as_zip=True):
        source = tmp_path / f"download{len(list(tmp_path.iterdir()))}"
        source.write_bytes(zipped(contents)) if as_zip else written(source, contents)
        return students_in(source)

    def students_in(source):
        (tmp_path / "scratch").mkdir(exist_ok=True)
        return in_a_download(source, Unpacker(tmp_path / "scratch"), lambda _: False)

    read.source = students_in
    return read


@pytest.fixture
def marked_as_typed(monkeypatch):
    """Nothing is run: a check is right if it is given "right". It lists the jobs."""

    def run(job, _):
        jobs.append(job)
        cells = [(n, cell) for cell in job.code for n in notebooks.checked_in(cell, job.own)]
        return {name: Mark("right" if "(right)" in cell else "wrong") for name, cell in cells}

    jobs = []
    monkeypatch.setattr(running, "run", run)
    return jobs
