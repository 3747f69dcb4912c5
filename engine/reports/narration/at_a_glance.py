"""One battle at a glance: its heading, and a card for each hero."""

from warcouncil.analysis.batch.summary import Summary
from warcouncil.analysis.stats import share
from warcouncil.reports.blocks.hero import HeroCard
from warcouncil.reports.blocks.pieces import Headline
from warcouncil.reports.narration.tale import tides
from warcouncil.reports.narration.tale.passages import deeds
from warcouncil.reports.narration.tale.phrasings import spoken_duration
from warcouncil.reports.odds.cells import how_often
from warcouncil.reports.words import names
from warcouncil.rules.battle.record import Record
from warcouncil.scenario.heroes import SIDES
from warcouncil.text import capitalised, counted


def battle_headline(record: Record, *more: str) -> Headline:
    """Who won and in what manner, over how long it took, what it cost and any `more` sentences."""
    scenario = record.scenario
    if record.is_over and any(army.lost for army in record.losses):
        allies, enemy = (f"{names.army(scenario, side)} lost {record.losses[side].lost:,}" for side in (0, 1))
        more = (capitalised(f"{allies}, and {enemy}."), *more)
    below = " ".join([f"{capitalised(spoken_duration(record.turns))} ({counted(record.turns, 'turn')}).", *more])
    if record.ending is None:
        return Headline("The battle goes on", below)
    if record.winner == "undecided":
        text = "The battle ended in a truce" if record.ending == "truce" else "The battle was left undecided"
        return Headline(text, f"{below} It ended with {names.lead(scenario, record.latest.track)}.")
    side = SIDES.index(record.winner)
    army = capitalised(names.army(scenario, side))
    return Headline(f"{army} {_manner_of_winning(record, side)}", below, army, side)


def winners_deficit(record: Record) -> int:
    """The most Victory Points by which the winner trailed on the swing, or 0 if there is no winner."""
    if record.winner == "undecided":
        return 0
    tracks = [state.track for state in tides.states_by_turn(record)]
    return max(0, -min(tracks) if record.winner == "allies" else max(tracks))


def _manner_of_winning(record: Record, side: int) -> str:
    if record.ending == "surrender":
        return "won by surrender"
    if record.ending == "effect":
        return "won the day"
    if any(tides.side_on_the_brink(record, turn) == side for turn in range(1, record.turns)):
        return "won, back from the brink"
    if winners_deficit(record):
        return "won from behind"
    if record.turns <= 2:
        return "swept the field" if record.scenario.setting == "field" else "won at the first onset"
    return "won, and never trailed"


def hero_cards(record: Record, *, bare: bool = False) -> list[HeroCard]:
    """A card for each hero as they stand, with their best deed."""
    heroes = zip(record.scenario.heroes, record.latest.heroes, deeds(record), strict=True)
    return [HeroCard(hero, state, deed, bare) for hero, state, deed in heroes]


def comeback_rarity(record: Record, others: Summary) -> list[str]:
    """A sentence on how often the winner of the `others` comes from as far behind, if this one ever trailed."""
    behind = winners_deficit(record)
    wins_by_deficit = [allies + enemy for allies, enemy in zip(*others.comebacks.tolist(), strict=True)]
    if not behind or not any(wins_by_deficit):
        return []
    rarity = share(sum(wins_by_deficit[behind:]), sum(wins_by_deficit))
    return [f"The winner comes from that far behind {how_often(rarity, 'time')}."]
