"""What the autopilot needs of each ruleset."""

from abc import ABC, abstractmethod
from collections.abc import Callable, Iterable, Sequence
from importlib import import_module
from typing import Any, ClassVar, Generic, NamedTuple

from holdtheline.model import Model
from holdtheline.refusal import Refused
from holdtheline.rulesets.common import Ask, Ruleset, Token
from holdtheline.rulesets.common.action import G
from holdtheline.table.knowledge import Known
from holdtheline.table.odds import may_weigh

Flown = Callable[[str], bool]
"""Whether a token, unit or side has been handed to the autopilot."""


class Order(NamedTuple):
    """A command that the rules allow, with its plan."""

    method: str
    command: Model
    plan: Any


class Pilot(ABC, Generic[G]):
    """Plays one ruleset. It may remember what it has worked out, so each map and set of sheets needs its own."""

    ruleset: ClassVar[Ruleset[Any]]

    @abstractmethod
    def to_play(self, game: G) -> str | None:
        """The side whose move it is."""

    @abstractmethod
    def order(self, known: G, side: str, flown: Flown) -> Order | None:
        """That side's next command. None leaves the move to people."""

    @abstractmethod
    def weigh(self, known: G, ask: Ask) -> Any:
        """The best option of a question that has odds."""

    @abstractmethod
    def opening(self, game: G) -> Iterable[tuple[str, Model]]:
        """The GM's commands that set a simulated fight going."""

    @abstractmethod
    def turn(self, game: G) -> int | None:
        """The number of the round or game turn under way; None when no fight is."""

    @abstractmethod
    def fighting(self, game: G) -> Sequence[Token]:
        """The tokens that take part and are not out of action; with no fight under way, all that could."""

    @abstractmethod
    def winner(self, start: G, game: G) -> str | None:
        """Of a simulated fight, if it stopped here."""

    def answer(self, known: Known, ask: Ask) -> Any:
        game: Any = known.game
        return self.weigh(game, ask) if may_weigh(known, ask) else ask.default

    def allowed(self, game: G, method: str, command: Model) -> Order | None:
        try:
            return Order(method, command, self.ruleset.verbs[method].plan(game, command))
        except Refused:
            return None


def pilot_for(ruleset: str) -> Pilot[Any]:
    pilot: Pilot[Any] = import_module(f"holdtheline.autopilot.{ruleset}").PILOT()
    return pilot
