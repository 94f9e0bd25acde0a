import json

import pytest
from click.testing import CliRunner

from holdtheline.assets import EXAMPLES
from holdtheline.cli import main
from holdtheline.client import connect
from tests.duel import WOUNDING_SHOT, duel, rounds, trooper
from tests.serving import RunningBridge


def holdtheline(*arguments):
    return CliRunner().invoke(main, list(map(str, arguments)), catch_exceptions=False)


def written(folder, scenario, encoding="utf-8"):
    file = folder / "scenario.json"
    file.write_text(json.dumps(scenario), encoding=encoding)
    return file


@pytest.mark.parametrize("example", sorted(file.stem for file in EXAMPLES.glob("*.json")))
@pytest.mark.parametrize("form", [[], ["--json"]])
def test_a_seed_tells_an_example_the_same_way_twice(example, form):
    first, second = (holdtheline("run", example, "--seed", 1, *form) for _ in range(2))
    assert (first.exit_code, first.stdout) == (0, second.stdout)


def test_a_refused_step_prints_its_error_and_play_goes_on(tmp_path):
    script = [
        {"method": "shoot", "params": {"by": "ann", "target": "zed"}},
        {"method": "shoot", "params": WOUNDING_SHOT},
    ]
    told = holdtheline("run", written(tmp_path, duel(script=script), "utf-8-sig")).stdout
    assert told.index("There is no token “zed”") < told.index("bob is wounded")


def test_a_name_cannot_steer_the_terminal(tmp_path):
    scenario = duel(trooper("cat", "red", [5, 5], name="Cat\x1b[2J"), script=[{"method": "state"}])
    assert "Cat [2J" in holdtheline("run", written(tmp_path, scenario)).stdout


def test_a_bad_file_gets_one_line(tmp_path):
    for file, fault in ((tmp_path / "absent.json", "Cannot read"), (written(tmp_path, duel(tokns=[])), "tokns")):
        run = holdtheline("run", file)
        assert (run.exit_code, len(run.stderr.splitlines()), fault in run.stderr) == (1, 1, True)


def test_an_imported_map_is_a_scenario(tmp_path):
    wall = [{"x": 2, "y": 0}, {"x": 2, "y": 4}]
    resolution = {"map_origin": {"x": 0, "y": 0}, "map_size": {"x": 4, "y": 4}, "pixels_per_grid": 64}
    imported = holdtheline(
        "import", written(tmp_path, {"resolution": resolution, "line_of_sight": [wall]}), "--square", 2
    )
    script = [{"method": "measure", "params": {"from": [3, 1], "to": [5, 1]}}]
    run = holdtheline("run", written(tmp_path, json.loads(imported.stdout) | {"script": script}), "--json")
    assert json.loads(run.stdout)["result"] == {"straight": 2, "path": None, "points": [], "sight": False}


def test_serving_the_same_scenario_again_goes_on_with_its_game(tmp_path):
    bridge = RunningBridge(tmp_path / "data", written(tmp_path, duel()))
    with bridge, connect(bridge.link) as gm:
        gm.shoot(**WOUNDING_SHOT)
    with bridge, connect(bridge.link) as gm:
        assert (rounds(gm.state()), len(gm.games()["games"])) == (29, 1)
