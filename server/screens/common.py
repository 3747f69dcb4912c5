"""What a phone and the big screen both show."""

from collections.abc import Collection
from dataclasses import dataclass, field, replace

from warcouncil.reports.blocks.document import Block, Heading
from warcouncil.reports.blocks.hero import HeroCard
from warcouncil.reports.blocks.pieces import Cards, Prose
from warcouncil.reports.table.orders import mission_of
from warcouncil.reports.table.questions import dice_wanted, question_blocks
from warcouncil.reports.table.standing import hero_card
from warcouncil.reports.table.telling import lines_to_read
from warcouncil.reports.words import names
from warcouncil.server.store.seats import DeviceView
from warcouncil.table import questions as q
from warcouncil.table.view import View


@dataclass(frozen=True)
class Drawing:
    """A screen's content. A browser replaces only the `parts` that have changed, so it leaves the others as typed."""

    title: str
    corner: str  # the words at the top right
    parts: dict[str, list[Block]] = field(default_factory=dict)


def latest_lines(view: View, without: Collection[str] = ()) -> list[Block]:
    """The latest paragraphs of the tale, to read aloud, but for any that are part of the texts to go `without`."""
    _, paragraphs = lines_to_read(view)
    return [Prose(each, aloud=True) for each in paragraphs if not any(each in text for text in without)]


def what_is_asked(view: View, *, for_onlookers: bool = False) -> list[Block]:
    """The dice, gambit, healing or FIGHT, under a heading of the rank that follows the page's title."""
    if for_onlookers and isinstance(view.question, q.AskDice):
        blocks = dice_wanted(view, view.question)
    else:
        blocks = question_blocks(view)
    return [replace(block, level=2) if isinstance(block, Heading) else block for block in blocks]


def all_hero_cards(device: DeviceView, *, in_short: bool = False) -> Cards:
    """A card for each hero, with a note of what they are doing. `in_short` leaves out their missions."""
    return Cards([_card(device, hero, in_short) for hero in range(len(device.view.scenario.heroes))])


def _card(device: DeviceView, hero: int, in_short: bool) -> HeroCard:
    view, card = device.view, hero_card(device.view, hero, bare=False)
    if view.record.latest.heroes[hero].status != "standing":
        return card
    mission = mission_of(view.record, hero)
    doing = [mission.name] if mission and not in_short else []
    if hero in device.ready and view.step == "orders":
        doing.append("Ready")
    elif hero in device.choosing:
        doing.append("Choosing…")
    else:
        doing.append(card.note.partition(": ")[2] if in_short else card.note)
    return replace(card, note=" · ".join(filter(None, doing)))


def waiting_for(view: View) -> str:
    """A sentence that says whose move it is, once the orders are closed."""
    match question := view.question:
        case q.AskGambit() | q.AskHealing() | q.AskFight() | q.AskTending():
            return f"Waiting for {names.heroes(view.scenario, question.who)} to choose."
    return "Waiting for the GM."
