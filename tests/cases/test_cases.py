"""Worked scenarios, each with what must hold after every step of its script."""

import json
from itertools import zip_longest
from pathlib import Path

import pytest
from click.testing import CliRunner

from holdtheline.cli import main


def fits(wanted, got):
    match wanted:
        case dict():
            return all(name in got and fits(value, got[name]) for name, value in wanted.items())
        case []:
            return got == []
        case [int() | float(), *_]:
            return all(fits(*pair) for pair in zip_longest(wanted, got, fillvalue=0))
        case list():
            return all(any(fits(item, each) for each in got) for item in wanted)
        case _:
            return got == (pytest.approx(wanted, abs=1e-6) if isinstance(wanted, float) else wanted)


@pytest.mark.parametrize("file", sorted(Path(__file__).parent.glob("*.json")), ids=lambda file: file.stem)
def test_case_holds(file, tmp_path):
    case = json.loads(file.read_bytes())
    scenario = tmp_path / "scenario.json"
    scenario.write_text(json.dumps(case["scenario"]), encoding="utf-8")
    run = CliRunner().invoke(main, ["run", str(scenario), "--json", "--seed", "1"], catch_exceptions=False)
    for wanted, reply in zip(case["expect"], map(json.loads, run.stdout.splitlines()), strict=True):
        if wanted.pop("refused", False):
            assert reply["error"]["data"]["reason"]
            continue
        result = reply["result"]
        assert not [event for banned in wanted.pop("never", []) for event in result["events"] if fits(banned, event)]
        in_order = iter(result.get("events", []))
        for event in wanted.pop("events", []):
            assert any(fits(event, told) for told in in_order), (event, result)
        assert fits(wanted, result), result
