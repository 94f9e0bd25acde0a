"""Measure the two rules that the indoor authors dropped after their test games. Usage: balance.py GM_LINK [RUNS]"""

import json
import sys
from pathlib import Path

from holdtheline.client import connect

link, runs = sys.argv[1], int(sys.argv[2]) if len(sys.argv) > 2 else 200
scenario = json.loads(Path(__file__).with_name("bulkheads.json").read_bytes())


def play_out(table, option, values):
    for report in table.simulate(runs=runs, seed=1, compare={"option": option, "values": values})["reports"]:
        rates = report["win_rates"] | {"draws": report["draw_rate"]}
        told = (f"{name} {rate['mean']:.0%} ({rate['low']:.0%} to {rate['high']:.0%})" for name, rate in rates.items())
        print(f"  {option} {report['value']}: {', '.join(told)}")


with connect(link) as table:
    game = table.open(scenario=scenario)["table"]

    print("Five marines against a locked door, in one turn:")
    for armour in (12, 10):
        table.edit(options={"door_armour": armour})
        guns, grenades = (
            table.odds(method=method, params={"by": "alpha", "target": "north-bulkhead"})["destroyed"]
            for method in ("shoot", "charge")
        )
        print(f"  armour {armour}: boltguns break it {guns:.1%} of the time, krak grenades {grenades:.1%}")
    print(f"Wins in {runs} battles:")
    play_out(table, "door_armour", [12, 10])

    print("Ten orks fire at five marines in a corridor:")
    table.set_door(door="north-bulkhead", state="open")
    table.move(by="alpha", to=[20, 6])
    for hit_on_2 in (False, True):
        table.edit(options={"hit_on_2": hit_on_2})
        chances = table.odds(method="shoot", params={"by": "loud", "target": "alpha"})["casualties"]["alpha"]
        print(f"  hit_on_2 {hit_on_2}: {sum(lost * chance for lost, chance in enumerate(chances)):.2f} marines fall")
    table.undo()
    table.undo()
    print(f"Wins in {runs} battles:")
    play_out(table, "hit_on_2", [False, True])

    table.delete(table=game)
