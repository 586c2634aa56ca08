"""Bring the Chinese catalogues in step with the English, and list what is left to translate.

python tools/update_translations.py
"""

import sys
import textwrap

from tools.translation import catalogues
from tools.translation.messages import CATALOGUES
from tools.translation.notebooks import ROOT

if __name__ == "__main__":
    left = []
    for path in CATALOGUES:
        catalogues.update(path)
        for text in dict.fromkeys(catalogues.lacking(path)):
            left.append(f"{path.relative_to(ROOT)}: {textwrap.shorten(text, 70)}")
    if left:
        sys.exit("\n".join([*left, "Write each one's msgstr, and delete any `#, fuzzy` above it."]))
    print("Everything is translated.")
