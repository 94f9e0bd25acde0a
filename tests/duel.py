"""A small `d6` scenario and dice for it, for the tests that are not about rules."""

from holdtheline.protocol import Seat
from tests.staging import dice

BLUE = Seat(side="blue")
RED = Seat(side="red")
BOLTER = {"strength": "4D", "penetration": "2D", "range": 30, "magazine": 30, "reload": 2, "auto": True}
TROOPER = {
    "initiative": "3D",
    "ballistic": "5D",
    "toughness": "3D",
    "dodge": "3D",
    "armour": "4D",
    "weapons": ["bolter"],
}

HIT = ("ann", "attack", [3, 4, 4, 3, 2])
MISS = ("ann", "attack", [2, 1, 1, 1, 1])
SLOW_DODGE = ("bob", "dodge", [2, 2, 2])
WOUND = [("ann", "damage", [4, 5, 5, 4]), ("bob", "resist", [2, 2, 3, 2, 3])]
KILL = [("ann", "damage", [5, 6, 6, 6]), ("bob", "resist", [2, 1, 1, 1, 1])]
SHOT = {"by": "ann", "target": "bob"}
HITTING_SHOT = SHOT | {"dice": dice(HIT, SLOW_DODGE, *WOUND)}
WOUNDING_SHOT = HITTING_SHOT | {"answers": {"dodge": False}}
MISSING_SHOT = SHOT | {"dice": dice(MISS)}


def trooper(name, side, at, /, **fields):
    return {"id": name, "side": side, "at": at, "profile": "trooper"} | fields


def duel(*others, **fields):
    tokens = [trooper("ann", "blue", [0, 0]), trooper("bob", "red", [20, 0]), *others]
    return {"ruleset": "d6", "weapons": {"bolter": BOLTER}, "profiles": {"trooper": TROOPER}, "tokens": tokens} | fields


def token_in(state, name):
    return next(token for token in state["tokens"] if token["id"] == name)


def rounds(state, name="ann"):
    return token_in(state, name)["ammo"]["bolter"]
