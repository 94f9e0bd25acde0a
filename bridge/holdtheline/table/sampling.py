"""Odds by playing an action many times with the real rules, where exact ones are out of reach."""

from typing import Any

from holdtheline.rulesets.common import Game

CONFIDENCE = 1.96
"""Standard errors on each side of an estimate, for 95%."""


def without_pictures(game: Game[Any]) -> Game[Any]:
    """Light enough to send to a worker process."""
    game = game.with_tokens(*(token.but(picture=None) for token in game.tokens.values() if token.picture))
    return game.but(map=game.map.but(background=None)) if game.map.background else game
