"""The manual's pages, and the examples in them."""

import re

from tests.docs.generate import ROOT

PAGES = [ROOT / "README.md", *sorted((ROOT / "docs").glob("*.md"))]


def blocks(language, named="*"):
    texts = (page.read_text(encoding="utf-8") for page in PAGES if page.match(named))
    return [block for text in texts for block in re.findall(rf"```{language}\n(.*?)```", text, re.S)]
