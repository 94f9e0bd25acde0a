"""What both rulesets are made of."""

from holdtheline.rulesets.common.action import Action, Answers, Ask, Thrown
from holdtheline.rulesets.common.display import Preview, Shape, Tracker, Turn
from holdtheline.rulesets.common.events import (
    DoorChanged,
    Event,
    Marked,
    Modifier,
    Moved,
    Phrase,
    Placed,
    Revealed,
    Roll,
    phrase,
)
from holdtheline.rulesets.common.game import Door, Game, Token
from holdtheline.rulesets.common.ruleset import Choice, NotExact, Read, Ruleset, Verb, gm_only
from holdtheline.rulesets.common.rulings import RULINGS, Mark

__all__ = [
    "RULINGS",
    "Action",
    "Answers",
    "Ask",
    "Choice",
    "Door",
    "DoorChanged",
    "Event",
    "Game",
    "Mark",
    "Marked",
    "Modifier",
    "Moved",
    "NotExact",
    "Phrase",
    "Placed",
    "Preview",
    "Read",
    "Revealed",
    "Roll",
    "Ruleset",
    "Shape",
    "Thrown",
    "Token",
    "Tracker",
    "Turn",
    "Verb",
    "gm_only",
    "phrase",
]
