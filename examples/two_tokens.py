"""Put two tokens on an imported map, and fire. Usage: two_tokens.py GM_LINK SCENARIO X,Y X,Y"""

import json
import sys
from pathlib import Path

from holdtheline.client import connect

link, file, *places = sys.argv[1:]
here, there = (json.loads(f"[{place}]") for place in places)
marine = {"id": "varro", "side": "imperium", "at": here, "profile": "marine"}
renegade = {"id": "traitor", "side": "chaos", "at": there, "profile": "renegade"}

with connect(link) as table:
    table.open(scenario=json.loads(Path(file).read_bytes()) | {"tokens": [marine, renegade]})
    for event in table.shoot(by="varro", target="traitor", answers={"head": False, "dodge": True})["events"]:
        print(event["type"], event.get("total", event.get("level")))
