import json
import re
import subprocess
import sys

import pytest

from holdtheline.assets import EXAMPLES
from holdtheline.table import Table
from tests.docs.generate import GENERATED, ROOT

PAGES = [ROOT / "README.md", *sorted((ROOT / "docs").glob("*.md"))]


def blocks(language):
    found = ((page, re.findall(rf"```{language}\n(.*?)```", page.read_text(encoding="utf-8"), re.S)) for page in PAGES)
    return [
        pytest.param(block, id=f"{page.stem}-{number}") for page, each in found for number, block in enumerate(each)
    ]


@pytest.mark.parametrize("path", GENERATED)
def test_what_is_generated_is_up_to_date(path):
    assert (ROOT / path).read_text(encoding="utf-8") == GENERATED[path](), "run: python -m tests.docs.generate"


@pytest.mark.parametrize("block", blocks("json"))
def test_a_scenario_in_the_docs_plays(block):
    scenario = json.loads(block)
    table = Table.create(scenario)
    assert table.game.ruleset == scenario["ruleset"]
    for step in scenario.get("script", []):
        assert table.play(step["method"], step["params"])["events"]


def test_every_link_leads_to_a_file():
    links = [
        (page, link) for page in PAGES for link in re.findall(r"\]\(([^)#:]+)[)#]", page.read_text(encoding="utf-8"))
    ]
    assert links
    assert [(page.name, link) for page, link in links if not (page.parent / link).exists()] == []


def test_the_python_example_fires_a_shot(shared_bridge):
    command = [
        sys.executable,
        EXAMPLES / "two_tokens.py",
        shared_bridge.link,
        EXAMPLES / "barricade.json",
        "7,13",
        "10,13",
    ]
    assert re.match(r"attack \d+", subprocess.run(command, capture_output=True, encoding="utf-8", check=True).stdout)
