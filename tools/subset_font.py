"""Cut the font for Chinese figures out of Noto Sans CJK, which is far too large to ship.

python tools/subset_font.py NotoSansCJK-Regular.ttc NotoSansCJK-Bold.ttc

It keeps the 3,755 commonest characters (level 1 of GB 2312), so that learners can write titles of
their own, and any others that the catalogues use.
"""

import sys
from pathlib import Path

from fontTools.subset import Options, Subsetter
from fontTools.ttLib import TTCollection

from lessonlib.common.language import CHINESE_FONT, LOCALE
from tools.translation.messages import CATALOGUES

PUNCTUATION = "，。、；：？！（）《》「」【】“”‘’—…％　"
ROWS = (bytes([row, cell]) for row in range(0xB0, 0xD8) for cell in range(0xA1, 0xFF))
COMMONEST = "".join(code.decode("gb2312") for code in ROWS if code < b"\xd7\xfa")


def subset(collection: Path, face: str, text: str) -> None:
    font = next(
        f for f in TTCollection(collection) if f["name"].getBestFamilyName().endswith("CJK SC")
    )
    subsetter = Subsetter(Options(layout_features=[], hinting=False, name_IDs=["*"]))
    subsetter.populate(text=text)
    subsetter.subset(font)
    # A name of its own, so that it never hides a whole Noto Sans CJK on the learner's machine.
    short = f"{CHINESE_FONT.replace(' ', '')}-{face}"
    for number, name in {1: CHINESE_FONT, 3: short, 4: f"{CHINESE_FONT} {face}", 6: short}.items():
        font["name"].removeNames(nameID=number)
        font["name"].setName(name, number, 3, 1, 0x409)
    font["CFF "].cff.fontNames = [short]
    font.save(LOCALE / "zh" / f"{face.lower()}.otf")


if __name__ == "__main__":
    used = "".join(path.read_text(encoding="utf-8") for path in CATALOGUES)
    for face, file in zip(["Regular", "Bold"], sys.argv[1:], strict=True):
        subset(Path(file), face, PUNCTUATION + COMMONEST + used)
