"""What is told at the table: the lines to read aloud, the same for a chat, and what the plot still holds."""

from warcouncil.files.links.addresses import MAX_IN_CHAT
from warcouncil.reports.blocks.document import Block, Folded, Text
from warcouncil.reports.blocks.pieces import Label, Prose, Span
from warcouncil.reports.narration.log.chapters import chapters, outcome
from warcouncil.reports.narration.tale.passages import read_aloud, tale
from warcouncil.reports.odds.cells import chance
from warcouncil.reports.table.standing import track
from warcouncil.reports.words import names
from warcouncil.reports.words.events import event_sentence, when_words
from warcouncil.scenario.plot.events import ScriptedEvent
from warcouncil.scenario.plot.milestones import milestone
from warcouncil.table.view import View
from warcouncil.text import as_chat, chat_length, counted

_LONGEST_NAME_IN_CHAT = 24  # so that twenty heroes leave room for the story
_EVENTS_IN_VIEW = 3


def lines_to_read(view: View) -> tuple[str, list[str]]:
    """A label, and the paragraphs to read now: this turn's so far, or else the last turn's, or else the briefing."""
    record = view.record
    if view.step == "over":
        return "The tale", [passage.text for passage in tale(record)]
    this_turn = read_aloud(record, view.turn)
    if view.step == "heroes" and this_turn:
        label, text = f"Turn {view.turn}", this_turn
    elif view.turn > 1:
        label, text = f"Turn {view.turn - 1}", f"{read_aloud(record, view.turn - 1)}\n{this_turn}"
    else:
        allies, enemy = (names.army(view.scenario, side) for side in range(2))
        opening = view.scenario.briefing or f"The lines are drawn: {allies} against {enemy}."
        label, text = "Before the battle", f"{opening}\n{this_turn}"
    return label, [line.strip() for line in text.splitlines() if line.strip()]


def read_aloud_blocks(view: View) -> list[Block]:
    label, paragraphs = lines_to_read(view)
    return [Label(f"Read aloud · {label}"), *(Prose(paragraph, aloud=True) for paragraph in paragraphs)]


def turn_by_turn(view: View) -> list[Block]:
    """Every turn's log and arithmetic, each folded under its title."""
    folds: list[Block] = [Folded(chapter.title, chapter.blocks(arithmetic=True)) for chapter in chapters(view.record)]
    return folds or [Text("Nothing has happened yet.", "note")]


def chat_text(view: View) -> str:
    """The lines to read aloud and how things stand, as text that fits one chat message.

    Give it the players' view. It has their odds if that has its forecast.
    """
    label, paragraphs = lines_to_read(view)
    heading = as_chat(f"{view.scenario.name} · {label}")
    figures = as_chat("\n".join([*_armies_in_chat(view), *_heroes_in_chat(view)]))
    room = MAX_IN_CHAT - 1 - chat_length(f"{heading}\n\n\n\n{figures}")
    story = _cut(as_chat("\n".join(paragraphs)), max(room, 1))
    return _cut(f"{heading}\n\n{story}\n\n{figures}", MAX_IN_CHAT - 1)


def _armies_in_chat(view: View) -> list[str]:
    if view.step == "over":
        losses = ", ".join(f"{army.name} {army.lost:,}" for army in view.record.losses)
        return [outcome(view.record), f"Losses: {losses}."]
    allies, enemy = view.scenario.armies
    if winner := view.record.latest.winner:
        return [f"Won by {view.scenario.army(winner).name}."]
    if not (odds := view.forecast):
        return [f"{track(view).standing}."]
    chances = f"{allies.name} {chance(odds.allies).main}, {enemy.name} {chance(odds.enemy).main}"
    return [f"{track(view).standing}. To win: {chances}."]


def _heroes_in_chat(view: View) -> list[str]:
    lines = []
    for hero, given in zip(view.record.heroes, view.scenario.heroes, strict=True):
        health = f"{hero.hit_points}/{given.hit_points} hp" if hero.status == "standing" else hero.status
        earned = f"{hero.xp:,} XP" if view.step == "over" else f"{hero.reputation} Rep"
        lines.append(f"{_cut(hero.name, _LONGEST_NAME_IN_CHAT)}: {health}, {earned}")
    return lines


def _cut(text: str, most: int) -> str:
    """The text, cut short with an ellipsis if it is longer than `most`."""
    if chat_length(text) <= most:
        return text
    return text.encode("utf-16-le")[: 2 * (most - 1)].decode("utf-16-le", "ignore") + "…"


def events_to_come(view: View) -> list[ScriptedEvent]:
    """The scripted events that can still happen, the earliest first: not yet done, missed, skipped or prevented."""
    state = view.record.latest
    settled = (*state.happened, *state.skipped, *state.missed)
    waiting = [event for event in view.scenario.events if event.name not in settled]
    possible = [event for event in waiting if not any(_is_done(view, name) for name in event.when.unless)]
    return sorted(possible, key=lambda event: event.when.turn)


def _is_done(view: View, name: str) -> bool:
    state, awaited = view.record.latest, milestone(view.scenario, name)
    if awaited.kind == "event":
        return awaited.name in state.happened
    if awaited.kind == "mission":
        return awaited.name in state.missions_done
    return any(awaited.name in army.defeated for army in state.armies)


def coming_blocks(view: View) -> list[Block]:
    """What the next few events wait for, above a fold that tells all of them in full."""
    if not (events := events_to_come(view)):
        return []
    in_short: list[Block] = []
    for event in events[:_EVENTS_IN_VIEW]:
        when = f"On hold: {event.why_on_hold}" if event.missing else when_words(view.scenario, event.when)
        in_short += [_event_name(event), Text(f"{when}.")]
    in_full: list[Block] = []
    for event in events:
        in_full += [_event_name(event), Text(event_sentence(view.scenario, event))]
    return [*in_short, Folded(f"{counted(len(events), 'event')} to come, in full", in_full)]


def _event_name(event: ScriptedEvent) -> Span:
    return Span(f"{event.name} (secret)" if event.secret else event.name, style="bold")
