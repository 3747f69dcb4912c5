"""The players' handout: their screens as one page, which needs no server, no other file and no script."""

from collections.abc import Sequence
from dataclasses import dataclass
from importlib.resources import files

from warcouncil.analysis.answers import BATTLES
from warcouncil.analysis.harvest import roller_labels
from warcouncil.analysis.player.handout import HandoutFigures
from warcouncil.analysis.player.plans import current_plan
from warcouncil.analysis.player.risk import held
from warcouncil.files.links.plan_line import battle_number, plan_line
from warcouncil.reports.blocks.document import Block, DataTable, Heading, Piece, Text, inner_html, to_page
from warcouncil.reports.blocks.odds import OddsBar
from warcouncil.reports.blocks.palette import COLOURS
from warcouncil.reports.blocks.pieces import Card, Cards, Label
from warcouncil.reports.odds.cells import chart_credit
from warcouncil.reports.players import battle, harvest
from warcouncil.rules.harvest.exact import HarvestOdds, harvest_odds
from warcouncil.scenario.harvest import HarvestScenario
from warcouncil.scenario.heroes import Tactics
from warcouncil.scenario.plot.secrets import for_players
from warcouncil.text import Html, joined, percent

Figures = HandoutFigures | HarvestOdds  # what a handout is made from; each holds only the players' scenario

# The page is always light. Without these, a phone that lacks `light-dark()` would follow its own dark scheme.
_COLOURS = "".join(f"--wc-{name}: {colour.light};" for name, colour in COLOURS.items())
_STYLE = f":root {{{_COLOURS}}}" + (files("warcouncil.reports.printed") / "handout.css").read_text("utf-8")
_MOST_CLASH_CARDS = 120  # past these each roller gets a table, which keeps the page under 300 KB
_HOW_TO_CHOOSE = Text(
    "Find your hero below, pick one of their cards, and send the GM the line on it. A whole dot is 1 battle in 20. "
    "A plan only says what you mean to do: on the night, you choose again every turn."
)


@dataclass(frozen=True)
class Contents(Piece):
    """A card for each `Section`, which leads to it."""

    cards: Sequence[Card]

    def html(self) -> Html:
        link = Html('<a href="#hero-{}">{}</a>')
        return Html("<nav>{}</nav>").format(joined(link.format(at, card.html()) for at, card in enumerate(self.cards)))

    def in_words(self) -> Sequence[Block]:
        return self.cards


@dataclass(frozen=True)
class Section(Piece):
    """All that is for one hero, by their `place` in the `Contents`."""

    place: int
    blocks: Sequence[Block]

    def html(self) -> Html:
        return Html('<section id="hero-{}">{}</section>').format(self.place, inner_html(self.blocks))

    def in_words(self) -> Sequence[Block]:
        return self.blocks


@dataclass(frozen=True)
class Reply(Piece):
    """The line that chooses a card. One tap selects all of it."""

    line: str

    def html(self) -> Html:
        return Html('<p class="reply">To choose it, send the GM:<code>{}</code></p>').format(self.line)

    def in_words(self) -> list[Block]:
        return [Text(self.line)]


def harvest_figures(scenario: HarvestScenario) -> HarvestOdds:
    return harvest_odds(for_players(scenario))


def handout_page(found: Figures) -> str:
    """The handout, as HTML."""
    if isinstance(found, HandoutFigures):
        return to_page(found.scenario.name, _battle(found), _STYLE)
    return to_page(found.series.scenario.name, _series(found), _STYLE)


def _battle(found: HandoutFigures) -> list[Block]:
    scenario, number = found.scenario, battle_number(found.scenario)
    blocks: list[Block] = [*battle.briefing_paragraphs(scenario.briefing)]
    blocks += [battle.CHANCES, OddsBar.of(scenario, found.chances), *battle.how_it_works(scenario)]
    if scenario.heroes:
        blocks += [Heading("Who are you?", 2), _HOW_TO_CHOOSE]
        blocks.append(Contents([battle.hero_card(scenario, hero) for hero in scenario.heroes]))
        blocks += [Section(hero, _choices(found, hero, number)) for hero in range(len(scenario.heroes))]
    made = f"The figures come from playing the battle {BATTLES:,} times, with all that you know. The GM may know more."
    return [*blocks, Label("From War Council"), Text(made, "note"), *chart_credit(scenario)]


def _choices(found: HandoutFigures, hero: int, number: str) -> list[Block]:
    """One hero's cards, each with its line to send back."""
    scenario, name = found.scenario, found.scenario.heroes[hero].name
    if not scenario.heroes[hero].starting_hit_points:
        return [Heading(name, 2), battle.TAKES_NO_PART]
    plan = current_plan(scenario, hero)
    chosen = battle.chosen_level(plan)

    def with_reply(card: Card, tactics: Tactics) -> Card:
        return Card([*card.blocks, Reply(plan_line(name, tactics, number))], card.chosen)

    cards = [
        with_reply(battle.level_card(scenario, level, stakes, level == chosen), held(plan, level))
        for level, stakes in found.by_level[hero].items()
    ]
    if chosen is None:
        cards.append(with_reply(battle.mix_card(scenario, plan, found.as_planned[hero], chosen=True), plan))
    return [battle.question(scenario, hero), Cards(cards, wide=True), *battle.beside_the_cards(scenario, hero)]


def _series(odds: HarvestOdds) -> list[Block]:
    scenario = odds.series.scenario
    labels = roller_labels(scenario)
    if not labels:
        return [*harvest.HOW_IT_WORKS]
    blocks: list[Block] = [harvest.odds_bar(odds), *harvest.HOW_IT_WORKS, harvest.ONE_MORE_DIE]
    has_cards = len(labels) * len(odds.clashes) <= _MOST_CLASH_CARDS
    if not has_cards:
        blocks += [Heading("The clashes", 2), _clashes_table(odds)]
    blocks += [Heading("Who are you?", 2), Text("Find yourself below, and tell the GM how many dice you will roll.")]
    blocks.append(Contents([harvest.roller_card(scenario, roller) for roller in range(len(labels))]))
    for roller, label in enumerate(labels):
        if has_cards:
            cards = [harvest.clash_card(clash, place, roller) for place, clash in enumerate(odds.clashes)]
            blocks.append(Section(roller, [harvest.what_you_face(label), Cards(cards, wide=True)]))
        else:
            blocks.append(Section(roller, [Heading(label, 2), _roller_table(odds, roller)]))
    return blocks


def _clashes_table(odds: HarvestOdds) -> DataTable:
    rows = [
        [f"{number}. {clash.name}", str(clash.dc), percent(clash.won, exact=True)]
        for number, clash in enumerate(odds.clashes, 1)
    ]
    return DataTable(["Clash", "DC", "We win"], rows)


def _roller_table(odds: HarvestOdds, roller: int) -> DataTable:
    rows = [
        [str(number), harvest.dice_words(clash, roller), harvest.wounded_words(clash, roller)]
        for number, clash in enumerate(odds.clashes, 1)
    ]
    return DataTable(["Clash", "You roll", "Your risk"], rows)
