"""The chances of an action or of a question's options, on what the seat knows."""

from holdtheline.model import Json
from holdtheline.protocol.envelope import Extras
from holdtheline.protocol.table_methods import Odds
from holdtheline.refusal import Refused, naming_fields
from holdtheline.rulesets.common import Ask, NotExact
from holdtheline.table.choices import ASK, DEFAULT, check_ahead, option
from holdtheline.table.knowledge import Known
from holdtheline.table.play import Call, parsed
from holdtheline.table.views import names_in


def odds(call: Call, params: Odds) -> Json:
    if not (call.seat.gm or call.play.desk.settings.player_odds):
        raise Refused("odds.off")
    if params.question is not None:
        return _of_question(call, params.question)
    if params.method is None:
        raise Refused("field.missing", field="method")
    ruleset, verb = call.play.ruleset, call.play.verb(params.method)
    if verb.odds is None:
        raise Refused("odds.none")
    with naming_fields("params"):
        given = Extras.model_validate(params.params).answers
    check_ahead(ruleset, given)
    answers = {
        about: option(about, ruleset.questions[about], choice)
        for about, choice in given.items()
        if choice not in (ASK, DEFAULT, None)
    }
    try:
        return verb.odds(call.known, verb.plan(call.known, parsed(verb.command, params.params)), answers)
    except NotExact:
        raise Refused("odds.none") from None


def _of_question(call: Call, question: str) -> Json:
    ask = call.play.asks.get(question)
    if ask is None:
        raise Refused("question.closed")
    if not call.seat.controls(call.known, ask.to):
        raise Refused("question.not_yours")
    if ask.worth is None or not may_weigh(call.play.knowledge.of(call.seat), ask):
        raise Refused("odds.none")
    return {"options": [{"choice": choice, "odds": ask.worth(choice)} for choice in ask.options]}


def may_weigh(known: Known, ask: Ask) -> bool:
    """A question's odds come from the true game, so they are kept from a seat that does not know all whom it names."""
    return ask.worth is not None and (not known.unknown or known.unknown.isdisjoint(names_in(ask.context)))
