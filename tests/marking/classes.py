"""Marking a generated class, and zips as other computers write them."""

import contextlib
import io
import zipfile

from lessonlib.cli import main


def grade(download, out, *flags, status=0):
    """Write all three outputs in the folder `out`, and return everything that was printed."""
    names = f"--csv={out}/marks.csv", f"--totals={out}/totals.csv", f"--feedback={out}/pages"
    with contextlib.redirect_stdout(said := io.StringIO()), contextlib.redirect_stderr(said):
        assert main(["grade", "--class", str(download), *names, *flags]) == status, said.getvalue()
    return said.getvalue()


def zipped_in(encoding, contents):
    """A zip's bytes, with its names in an encoding that the zip doesn't state."""

    class Entry(zipfile.ZipInfo):
        def _encodeFilenameFlags(self):
            return self.filename.encode(encoding), self.flag_bits

    with zipfile.ZipFile(packed := io.BytesIO(), "w") as archive:
        for name, content in contents.items():
            archive.writestr(Entry(name), content)
    return packed.getvalue()
