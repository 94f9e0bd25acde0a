"""The messages, gathered from the table, the lobby and both rulesets."""

from importlib import import_module
from typing import Any

from holdtheline.protocol.seats import GM, STRANGER, Seat
from holdtheline.rulesets.common import Ruleset

__all__ = ["GM", "RULESETS", "STRANGER", "Seat", "ruleset_named"]

RULESETS = ("d6", "indoor")


def ruleset_named(name: str) -> Ruleset[Any]:
    """Imported on first use, so that the bridge starts quickly."""
    ruleset: Ruleset[Any] = import_module(f"holdtheline.rulesets.{name}").RULESET
    return ruleset
