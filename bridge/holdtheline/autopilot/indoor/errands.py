"""What each unit of a side is making for: an enemy, an objective, or somewhere to search."""

from collections.abc import Iterator, Sequence
from math import dist, inf
from typing import NamedTuple

from holdtheline.autopilot.indoor.appraisal import against_door
from holdtheline.autopilot.memory import Memory
from holdtheline.autopilot.routes import Route, patrol, route
from holdtheline.model import Point
from holdtheline.rulesets.indoor.game import Battle, Figure, IndoorGame, some
from holdtheline.rulesets.indoor.turns import SET_TURNS, running, units_of

LAST_TURNS = 6
LAST_SECONDS = 20 * 60
"""With this little left, everyone makes for the objectives. Until then all but the rear third of the army hunt."""
DETOUR = 9
"""It walks this much farther rather than break a door."""
LEAST_CHANCE = 0.05
TURNS_PER_LEG = 4


class Errand(NamedTuple):
    unit: str
    goal: Point
    way: Route
    enemy: str | None = None
    objective: bool = False

    def locked_door(self, game: IndoorGame) -> str | None:
        return self.way.door if self.way.door and game.doors[self.way.door].state == "locked" else None


def enemy_units(game: IndoorGame, side: str) -> list[str]:
    return units_of(game, running(game).other(side))


def closest(models: Sequence[Figure], others: Sequence[Figure]) -> tuple[Figure, Figure]:
    """About the nearest pair, as the crow flies."""
    other = min(others, key=lambda other: dist(other.at, models[0].at))
    model = min(models, key=lambda model: dist(model.at, other.at))
    return model, min(others, key=lambda other: dist(other.at, model.at))


class Planner:
    def __init__(self) -> None:
        self._memory = Memory()

    def errands(self, game: IndoorGame, side: str) -> list[Errand]:
        """The foremost unit first, so that it makes room for those behind."""
        battle = running(game)
        units = [unit for unit in units_of(game, side) if _is_free(game, unit)]
        hunts = sorted(filter(None, (self._hunt(game, unit) for unit in units)), key=lambda errand: errand.way.length)
        hunters = (
            [] if _nearly_over(game, battle) else [errand.unit for errand in hunts[: len(hunts) - len(hunts) // 3]]
        )
        posts = self._posts(game, [unit for unit in units if unit not in hunters], battle.objectives)
        errands = {errand.unit: errand for errand in hunts} | posts
        searches = (self._search(game, unit) for unit in units if unit not in errands)
        return [*errands.values(), *filter(None, searches)]

    def _hunt(self, game: IndoorGame, unit: str) -> Errand | None:
        models, best = game.models(unit), None
        pairs = [closest(models, game.models(enemy)) for enemy in enemy_units(game, models[0].side)]
        for model, prey in sorted(pairs, key=lambda pair: dist(pair[0].at, pair[1].at)):
            if best and best.way.length <= dist(model.at, prey.at):
                break
            way = self._way(game, unit, prey.at)
            if way and way.length < (best.way.length if best else inf):
                best = Errand(unit, prey.at, way, prey.acts_with)
        return best

    def _posts(self, game: IndoorGame, units: list[str], objectives: Sequence[Point]) -> dict[str, Errand]:
        """One unit for each objective, the shortest walks first."""
        ways = ((unit, at, self._way(game, unit, at)) for unit in units for at in objectives)
        offers = sorted(
            (Errand(unit, at, way, objective=True) for unit, at, way in ways if way), key=lambda e: e.way.length
        )
        posts: dict[str, Errand] = {}
        for offer in offers:
            if offer.unit not in posts and all(post.goal != offer.goal for post in posts.values()):
                posts[offer.unit] = offer
        return posts

    def _search(self, game: IndoorGame, unit: str) -> Errand | None:
        battle = running(game)
        errands = (Errand(unit, at, way) for at in _to_search(game, battle) if (way := self._way(game, unit, at)))
        return next(errands, None)

    def _way(self, game: IndoorGame, unit: str, goal: Point) -> Route | None:
        """Through a locked door only if the unit can break it, and the way round is much longer."""
        lead = min(game.models(unit), key=lambda model: dist(model.at, goal))
        doors = tuple(door.state for door in game.doors.values()), tuple(game.doors)

        def way(forcing: bool) -> Route | None:
            key = lead.at, lead.size, goal, doors, forcing
            return self._memory.recall(key, lambda: route(game, lead, goal, forcing=forcing))

        walked = way(False)
        if "locked" not in doors[0] or (walked and walked.length <= dist(lead.at, goal) + DETOUR):
            return walked
        forced = way(True)
        if not forced or not forced.door or (walked and walked.length <= forced.length + DETOUR):
            return walked
        return forced if max(against_door(game, unit, forced.door)) >= LEAST_CHANCE else walked


def _is_free(game: IndoorGame, unit: str) -> bool:
    models = game.models(unit)
    return unit not in game.locked and not some(models, "sentry_gun") and not some(models, "falling_back")


def _nearly_over(game: IndoorGame, battle: Battle) -> bool:
    if battle.seconds_left is not None and battle.seconds_left <= LAST_SECONDS:
        return True
    last = battle.last_turn or (SET_TURNS if game.options.mixed and battle.seconds_left is None else inf)
    return last - battle.turn < LAST_TURNS


def _to_search(game: IndoorGame, battle: Battle) -> Iterator[Point]:
    """First where the enemy came in."""
    leg = battle.turn // TURNS_PER_LEG
    if leg < 2 and (entry := battle.entries.get(battle.other(battle.side))):
        yield entry
    yield from patrol(game, leg)
