"""The main terms of a mission of the GM's own, under the event that offers it."""

from dataclasses import replace
from functools import partial

from warcouncil.analysis import answers
from warcouncil.pages.kit.answers import answer, show_later
from warcouncil.pages.kit.controls import in_scenario, set_value
from warcouncil.pages.kit.display import note, show
from warcouncil.pages.kit.session import session
from warcouncil.pages.prepare.plot.event_form.sentence import EventEditor, clause
from warcouncil.reports.blocks.bars import Provisional
from warcouncil.reports.blocks.document import Block
from warcouncil.reports.blocks.pieces import Dots, Label
from warcouncil.reports.odds.cells import how_often
from warcouncil.scenario.edits.events import (
    DIFFICULTIES,
    difficulty_of,
    prevented_by,
    with_difficulty,
    with_mission_length,
    with_prevented,
)
from warcouncil.scenario.fields import limit, say, words
from warcouncil.scenario.gambit import Gambit, Stage
from warcouncil.text import NOT_YET


def mission_form(editor: EventEditor) -> None:
    """Draws nothing unless the event offers a timed mission of the GM's own."""
    for place, gambit in enumerate(editor.scenario.gambits):
        if gambit.id == editor.event.offer and gambit.stages:
            show(Label("The mission", "flag"))
            with clause(editor, "mission name") as line:
                line.words("It is called")
                line.box(in_scenario("gambits", place, "name"), "Mission's name")
            _difficulty(editor, place, gambit)
            _stages(editor, place, gambit)
            _reward(editor, place, gambit)
            _how_often_done(editor, gambit)
            note(
                "It fails if the battle ends first, if nobody takes it, or if all who do go down. So a harder one "
                "hurts more, and a later or longer one fails more often. Its other terms are with your own gambits, "
                "in Rules."
            )


def _difficulty(editor: EventEditor, place: int, mission: Gambit) -> None:
    def set_to(name: str | None) -> None:
        if name:
            session().edit(with_difficulty, place, name)

    chosen = difficulty_of(mission)
    options: dict[str | None, str] = {name: name for name in DIFFICULTIES}
    if chosen is None:
        options[None] = "on your own terms"
    with clause(editor, f"mission difficulty {chosen}") as line:
        line.words("is")
        line.choice("Difficulty", options, chosen, set_to)
        if mission.now.dice_times != 1:
            line.words(f"({mission.now.dice_times} times the damage dice in the turn that it is accepted),")


def _how_often_done(editor: EventEditor, mission: Gambit) -> None:
    if not editor.scenario.heroes:
        return
    question = answers.mission_done(editor.scenario, mission.id, session().address.seed)

    def how_often_done() -> list[Block]:
        if done := answer(question):
            return [Dots(done.value, f"Done in {how_often(done, 'battle')}", "gold")]
        return [Provisional([Dots(0, f"Done in {NOT_YET}", "gold")])]

    show_later(how_often_done)


def _stages(editor: EventEditor, place: int, mission: Gambit) -> None:
    turns, first = len(mission.stages), mission.stages[0]

    def set_in_every_stage(key: str, value: object) -> None:
        set_value(("gambits", place, "stages"), {turn: {key: value} for turn in range(turns)})

    with clause(editor, "mission stages") as line:
        line.words("takes the next")
        most = limit(Gambit.model_fields["stages"], "max_length")
        line.number("Turns", turns, 1, most, partial(session().edit, with_mission_length, place))
        line.words("turn," if turns == 1 else "turns,")
        engagements = {word: say(word) for word in words(Stage.model_fields["engagement"])}
        line.choice("Engagement", engagements, first.engagement, partial(set_in_every_stage, "engagement"))
    with clause(editor, "mission chart") as line:
        line.words("with")
        first_turn = in_scenario("gambits", place, "stages", 0, "chart")
        line.box(replace(first_turn, apply=partial(set_in_every_stage, "chart")), "Chart roll")
        line.words("on each chart roll,")


def _reward(editor: EventEditor, place: int, mission: Gambit) -> None:
    with clause(editor, "mission reward") as line:
        line.words("earns")
        line.box(in_scenario("gambits", place, "reward", "reputation"), "Reputation")
        line.words("Reputation")

    events: dict[int | None, str] = {None: "nothing"}
    events |= {at: f"“{event.name}”" for at, event in enumerate(editor.scenario.events) if at != editor.place}
    prevented = next((at for at in prevented_by(editor.scenario, mission.id) if at in events), None)
    with clause(editor, "mission prevents") as line:
        line.words("and prevents")
        line.choice("Prevents", events, prevented, partial(session().edit, with_prevented, mission.id, prevented))
