"""A lesson's prose as the site has it, where there is no cell to run."""

import re

from tools.translation import passages

# A reminder about running cells, in a paragraph that is set off as a remark.
REMARK = r"^(\*[^*\n]|（).*({}).*$"
HOW_TO_INSTALL = re.compile(REMARK.format("%pip install"), re.MULTILINE)
HOW_TO_RESUME = re.compile(REMARK.format("Run All Above"), re.MULTILINE)
# At the end of a paragraph: what the site says in its place.
ON_THE_SITE = re.compile(r".*<!-- site: *(.*?) *-->")


def for_the_site(markdown: str) -> str:
    if "<!-- site:" in markdown:
        markdown = passages.prose(markdown, lambda passage: ON_THE_SITE.sub(r"\1", passage))
    return HOW_TO_INSTALL.sub("", HOW_TO_RESUME.sub("", markdown))
