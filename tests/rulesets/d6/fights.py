"""Small `d6` fights. The marine shoots with 5D; a foe dodges with 3D and resists a bolter with 5D."""

from holdtheline.protocol import Seat
from tests.staging import Stage, dice, only

IMPERIUM = Seat(side="imperium")
CHAOS = Seat(side="chaos")
NO_FUSS = {"dodge": False, "head": False}
MARGINS = {"none": -1, "stunned": 0, "wounded": 4, "incapacitated": 9, "mortally_wounded": 13, "dead": 16}
COMMON = {"initiative": "3D", "strength": "3D", "toughness": "3D", "dodge": "3D", "armour": "4D", "move": 10}
TOKEN_FIELDS = ("side", "size", "elevation", "hidden", "conditions", "ammo")


def _token(name, at, token, sheet, changes):
    own = {field: changes.pop(field) for field in TOKEN_FIELDS if field in changes}
    return {"id": name, "at": list(at), **token, **own, "profile": COMMON | sheet | changes}


def marine(at=(0, 0), name="marine", **changes):
    sheet = {"ballistic": "5D", "melee": "4D", "weapons": ["bolter", "power_sword"]}
    return _token(name, at, {"side": "imperium"}, sheet, changes)


def foe(at=(20, 0), name="foe", **changes):
    return _token(name, at, {"side": "chaos"}, {"ballistic": "3D", "melee": "3D"}, changes)


def wall(start, end, **fields):
    return {"from": list(start), "to": list(end), **fields}


def across(x, **fields):
    """A wall that cuts the x axis."""
    return wall((x, -3), (x, 3), **fields)


def skirmish(*tokens, walls=(), light="bright", lamps=(), seed=1, **scenario):
    board = {"walls": list(walls), "light": light, "lamps": list(lamps)}
    return Stage({"ruleset": "d6", "map": board, "tokens": list(tokens or (marine(), foe())), **scenario}, seed)


def faces_for(total):
    """Three faces that make the total, with no 1 on the wild die."""
    if total > 17:
        return [6, 6, 6, total - 18]
    wild = min(5, total - 2)
    second = min(6, total - wild - 1)
    return [wild, second, total - wild - second]


def initiative(**totals):
    return dice(*((name, "initiative", faces_for(total)) for name, total in totals.items()))


def begin(fight, **totals):
    return fight.play("start", tokens=list(totals), dice=initiative(**totals))


def attack(fight, method, *rolls, by="marine", target="foe", answers=None, **params):
    return fight.play(method, by=by, target=target, answers=NO_FUSS | (answers or {}), dice=dice(*rolls), **params)


def shoot(fight, *rolls, **params):
    return attack(fight, "shoot", *rolls, **params)


def aimed(fight, by="marine", target="foe", **params):
    """The modifiers of a shot, by reason."""
    return reasons(fight.preview(method="shoot", params={"by": by, "target": target, **params}))


def reasons(roll):
    return {modifier["reason"]: modifier["dice"] for modifier in roll["modifiers"]}


def first(events, kind, **fields):
    return only(events, kind, **fields)[0]


def rolled(events, name, by=None):
    return next(
        roll for event in events for roll in event["rolls"] if roll["roll"] == name and by in (None, roll["by"])
    )


def thrown(events, name, by=None):
    """How many dice a roll had."""
    roll = rolled(events, name, by)
    return len(roll["faces"]) - roll["further"]


def harm(fight, target, level):
    """A blow of exactly this level, through the wound roll."""
    toughness = fight.token(target).profile.toughness.dice
    rolls = dice(("gm", "damage", [2]), (target, "resist", [2] * toughness))
    strength = f"1D+{2 * toughness + MARGINS[level] - 2}"
    return fight.play("damage", tokens=[target], strength=strength, penetration="50D", dice=rolls)


def conditions(fight, name="foe"):
    return set(fight.token(name).conditions)


def turn(fight):
    return fight.table.game.fight.turn


HIT = ("marine", "attack", [4, 4, 4, 4, 4])
MISS = ("marine", "attack", [2, 1, 1, 1, 1])
HARMLESS = ("marine", "damage", [1, 1, 1, 1]), ("foe", "resist", [5, 5, 5, 5, 5])
WOUNDING = ("marine", "damage", [4, 4, 4, 4]), ("foe", "resist", [2, 2, 2, 2, 2])
