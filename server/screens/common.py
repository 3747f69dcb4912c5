"""What a phone and the big screen both show."""

from dataclasses import dataclass, field, replace

from warcouncil.reports.blocks.document import Block, Heading
from warcouncil.reports.blocks.hero import HeroCard
from warcouncil.reports.blocks.pieces import Cards, Prose
from warcouncil.reports.table.orders import mission_of
from warcouncil.reports.table.questions import question_blocks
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


def latest_lines(view: View) -> list[Block]:
    """The latest paragraphs of the tale, to read aloud."""
    _, paragraphs = lines_to_read(view)
    return [Prose(paragraph, aloud=True) for paragraph in paragraphs]


def what_is_asked(view: View) -> list[Block]:
    """The dice, gambit, healing or FIGHT, under a heading of the rank that follows the page's title."""
    return [replace(block, level=2) if isinstance(block, Heading) else block for block in question_blocks(view)]


def all_hero_cards(device: DeviceView) -> Cards:
    """A card for each hero, with a note of what they are doing."""
    return Cards([_card(device, hero) for hero in range(len(device.view.scenario.heroes))])


def _card(device: DeviceView, hero: int) -> HeroCard:
    view, card = device.view, hero_card(device.view, hero, bare=False)
    if view.record.latest.heroes[hero].status != "standing":
        return card
    mission = mission_of(view, hero)
    doing = [mission.name] if mission else []
    if view.step != "orders":
        doing.append(card.note)
    elif hero in device.ready:
        doing.append("Ready")
    elif hero in device.choosing:
        doing.append("Choosing…")
    return replace(card, note=" · ".join(filter(None, doing)))


def waiting_for(view: View) -> str:
    """A sentence that says whose move it is, once the orders are closed."""
    match question := view.question:
        case q.AskGambit() | q.AskHealing() | q.AskFight():
            return f"Waiting for {names.heroes(view.scenario, question.who)} to choose."
        case q.AskDice() if question.side:
            return "The armies are rolling."
        case q.AskDice():
            return "Waiting for the dice."
    return "Waiting for the GM."
