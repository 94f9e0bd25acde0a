"""The autopilot at a table: it plays what the GM has handed to it, from that side's seat."""

from collections.abc import Container
from functools import partial
from typing import Any

from holdtheline.autopilot.pilot import pilot_for
from holdtheline.model import Json
from holdtheline.protocol import Seat
from holdtheline.rulesets.common import Game
from holdtheline.table.play import Play


def next_call(play: Play) -> tuple[Seat, str, Json] | None:
    """The seat, method and params of its next command, or None while it waits for people."""
    pilot, game = pilot_for(play.ruleset.name), play.knowledge.game
    flown = partial(is_flown, game, frozenset(play.desk.settings.autopilot))
    for question, ask in play.asks.items():
        if ask.to is not None and flown(ask.to):
            seat = Seat(side=side_of(game, ask.to))
            choice = pilot.answer(play.knowledge.of(seat), ask)
            return seat, "answer", {"question": question, "choice": None if choice == ask.default else choice}
    side = None if play.desk.open or play.desk.settings.paused else pilot.to_play(game)
    if side is None:
        return None
    seat = Seat(side=side)
    order = pilot.order(play.knowledge.of(seat).game, side, flown)
    return order and (seat, order.method, order.command.model_dump(mode="json", exclude_defaults=True))


def side_of(game: Game[Any], name: str) -> str:
    return next((token.side for token in game.members(name)), name)


def is_flown(game: Game[Any], handed: Container[str], name: str) -> bool:
    """It has been handed over by its own name, or each of its tokens has: alone, with its unit or with its side."""
    tokens = game.members(name) or [token for token in game.tokens.values() if token.side == name]
    each = (any(owner in handed for owner in (token.id, getattr(token, "unit", None), token.side)) for token in tokens)
    return name in handed or (bool(tokens) and all(each))
