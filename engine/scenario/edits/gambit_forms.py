"""The four forms that a gambit can take. Their keys exclude one another, so a change of form changes them together."""

from typing import Any, Literal, get_args

from warcouncil.scenario.base import Model, Name
from warcouncil.scenario.battle import BattleScenario
from warcouncil.scenario.edits.change import with_value
from warcouncil.scenario.edits.events import prevented_by, with_prevented
from warcouncil.scenario.gambit import EachTurn, Gambit, Reward, Stage
from warcouncil.scenario.mechanics import MECHANICS, MechanicName

Form = Literal["instant", "lasting", "timed", "open_ended"]
FORMS: tuple[Form, ...] = get_args(Form)


class Terms(Model):
    """All that a change of form can take from a gambit: these keys of its own, and the events that it prevents."""

    each_turn: EachTurn = EachTurn()
    stages: tuple[Stage, ...] = ()
    reward: Reward = Reward()
    can_hand_off: bool = False
    mechanic: MechanicName | None = None
    prevents: tuple[Name, ...] = ()


_GAMBITS_KEYS = [key for key in Terms.model_fields if key in Gambit.model_fields]


def terms_of(scenario: BattleScenario, place: int) -> Terms:
    gambit = scenario.gambits[place]
    prevents = tuple(scenario.events[at].name for at in prevented_by(scenario, gambit.id))
    return Terms(prevents=prevents, **{key: getattr(gambit, key) for key in _GAMBITS_KEYS})


def with_terms(scenario: BattleScenario, place: int, terms: Terms) -> BattleScenario:
    """Gives the scenario's own gambit at `place` back the terms that it had in another form."""
    gambit = scenario.gambits[place].model_copy(update={key: getattr(terms, key) for key in _GAMBITS_KEYS})
    scenario = with_value(scenario, ("gambits", place), gambit)
    for at, event in enumerate(scenario.events):
        if event.name in terms.prevents:
            scenario = with_prevented(scenario, gambit.id, None, at)
    return scenario


def form_of(gambit: Gambit) -> Form:
    if gambit.kind == "mission":
        return "timed" if gambit.is_timed else "open_ended"
    return gambit.kind


def mechanics_for(form: Form) -> list[str]:
    """The special mechanics that a gambit of this form can have. Only a mechanic can end an open-ended mission."""
    kinds = {"open_ended": ["mission"], "lasting": ["instant", "lasting"]}.get(form, ["instant"])
    return [name for name, mechanic in MECHANICS.items() if mechanic.kind in kinds]


def with_form(scenario: BattleScenario, place: int, form: Form) -> BattleScenario:
    """Turns the scenario's own gambit at `place` into this form.

    What it did each turn, or in its first stage, carries over. What the new form cannot have is dropped.
    """
    gambit = scenario.gambits[place]
    effect = gambit.stages[0] if gambit.stages else gambit.each_turn
    each_turn = {"chart": effect.chart, "reputation": effect.reputation}
    keys: dict[str, Any] = {"each_turn": EachTurn(), "stages": (), "reward": Reward(), "can_hand_off": False}
    if form == "timed":
        keys["stages"] = (Stage.model_validate(each_turn),)
    elif form != "instant":
        keys["each_turn"] = EachTurn.model_validate(each_turn)
    if gambit.mechanic not in mechanics_for(form):
        keys["mechanic"] = mechanics_for(form)[0] if form == "open_ended" else None
    return with_value(scenario, ("gambits", place), gambit.model_copy(update=keys))
