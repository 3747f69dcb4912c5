"""The odds of a battle in words and tables: exact for the armies alone, sampled with the heroes."""

from dataclasses import replace

from warcouncil.analysis.alone import estimates, event_chances, odds_of
from warcouncil.analysis.batch.summary import Summary
from warcouncil.analysis.stats import Estimate, quantile, share
from warcouncil.reports.blocks.bars import Provisional
from warcouncil.reports.blocks.document import Block, DataCell, DataTable, Text
from warcouncil.reports.blocks.odds import OddsBar, WinChances
from warcouncil.reports.blocks.pieces import Headline
from warcouncil.reports.odds.cells import STARTS_DOWN, amount, chance, gain, how_often, method
from warcouncil.reports.words import names
from warcouncil.reports.words.names import hero_label
from warcouncil.scenario.battle import BattleScenario
from warcouncil.text import capitalised, counted, listed, one_in, percent


def _headline(scenario: BattleScenario, allies: Estimate, undecided: Estimate, turns: int, *more: str) -> Headline:
    """A heading on how often the allies win, above a line on the usual number of `turns` and any `more` sentences."""
    army = capitalised(names.army(scenario, 0))
    below = [f"Most are over within {names.duration(turns)} ({counted(turns, 'turn')}).", *more]
    if undecided.value >= 0.005:
        below.insert(1, f"It is left undecided {how_often(undecided, 'time')}.")
    return Headline(f"{army} will win {how_often(allies, 'battle')}", " ".join(below), army)


def exact_headline(scenario: BattleScenario) -> Headline:
    odds = odds_of(scenario)
    alone = estimates(odds)
    return _headline(scenario, alone.allies, alone.undecided, quantile(odds.length, 0.5))


def estimated_headline(scenario: BattleScenario, allies: Estimate | None) -> Block:
    """Stands in for `batch_headline` while its battles are being played, with a guess at the odds if there is one."""
    army = capitalised(names.army(scenario, 0))
    if not allies:
        return Provisional([Headline(f"How often will {names.army(scenario, 0)} win?", "Playing the battles…")])
    below = "That is an estimate, while the battles are played…"
    return Provisional([Headline(f"{army} will win {one_in(allies.value, 'battle')}", below, army)])


def batch_headline(summary: Summary) -> Headline:
    allies, undecided, _ = outcomes(summary)
    party = [hero.name for hero in summary.scenario.heroes if hero.side == "allies" and hero.starting_hit_points]
    falls = []
    if party:
        someone = party[0] if len(party) == 1 else "Someone in the party"
        falls.append(f"{someone} falls {how_often(summary.party_loses_someone, 'time')}.")
    return _headline(summary.scenario, allies, undecided, summary.usual_turns, *falls)


def outcomes(summary: Summary) -> list[Estimate]:
    """The chances that the allies win, that neither does, and that the enemy wins.

    With no heroes the exact odds hold too, so what they show to be certain or impossible is given as that.
    """
    seen = [summary.allies, summary.undecided, summary.enemy]
    if summary.scenario.heroes:
        return seen
    known = estimates(odds_of(summary.scenario))[:3]
    settled = Estimate.exact(0), Estimate.exact(1)
    return [alone if alone in settled else sample for sample, alone in zip(seen, known, strict=True)]


def win_chances(summary: Summary) -> WinChances:
    """Each side's chance as every page gives it: from the batch or, with no heroes, from the armies' own odds."""
    found = summary if summary.scenario.heroes else estimates(odds_of(summary.scenario))
    return found.allies, found.enemy


def odds_bar(summary: Summary) -> OddsBar:
    return OddsBar.of(summary.scenario, win_chances(summary))


def exact_blocks(scenario: BattleScenario) -> list[Block]:
    odds = odds_of(scenario)
    outcomes = zip(outcome_names(scenario), estimates(odds)[:3], strict=True)
    rows: list[list[str | DataCell]] = [[name, chance(value)] for name, value in outcomes]
    table = DataTable(
        ["Outcome", "Sampled" if odds.sampled else "Exact"], [*rows, ["Mean turns", f"{odds.mean_turns:.2f}"]]
    )
    headline = exact_headline(scenario)
    headline = replace(headline, text=f"{headline.text}, with the armies alone")
    return [headline, table, *events_alone(scenario), method(scenario)]


def outcome_names(scenario: BattleScenario) -> tuple[str, str, str]:
    return f"Won by {names.army(scenario, 0)}", "Undecided", f"Won by {names.army(scenario, 1)}"


def outcomes_table(summary: Summary) -> DataTable:
    odds = odds_of(summary.scenario)

    def less(seen: Estimate, exact: float) -> Estimate:
        return Estimate(seen.value - exact, seen.low - exact, seen.high - exact)

    rows: list[list[str | DataCell]] = [
        [name, chance(seen), chance(alone), gain(less(seen, alone.value), points=True)]
        for name, seen, alone in zip(
            outcome_names(summary.scenario),
            outcomes(summary),
            estimates(odds)[:3],
            strict=True,
        )
        if name != "Undecided" or seen.value or alone.value > 1e-6
    ]
    turns = summary.mean_turns
    rows.append(["Mean turns", amount(turns, 2), f"{odds.mean_turns:.2f}", gain(less(turns, odds.mean_turns))])
    with_heroes = bool(summary.scenario.heroes)
    return DataTable(
        [
            "Outcome",
            "With heroes" if with_heroes else "Sampled",
            "Armies alone" if odds.sampled else "Armies alone (exact)",
            "Heroes' effect" if with_heroes else "Noise",
        ],
        rows,
    )


def heroes_table(summary: Summary) -> DataTable:
    return DataTable(
        ["Hero", "Goes down", "Retires", "Damage", "Reputation", "XP"],
        [
            [
                hero_label(summary.scenario.heroes[at]),
                chance(hero.down) if summary.scenario.heroes[at].starting_hit_points else STARTS_DOWN,
                chance(hero.retired) if summary.scenario.heroes[at].tactics.retire_below else "never",
                amount(hero.mean_damage),
                amount(hero.mean_reputation),
                amount(hero.mean_xp, 0),
            ]
            for at, hero in enumerate(summary.heroes)
        ],
    )


def encounters_table(summary: Summary) -> DataTable:
    return DataTable(
        ["Hero", "Meets a FIGHT", "FIGHTs a battle", "Gambits offered a battle"],
        [[h.name, chance(h.met_a_fight), amount(h.mean_fights, 2), amount(h.mean_gambits, 2)] for h in summary.heroes],
    )


def danger(summary: Summary) -> list[Block]:
    """A warning that names the heroes who are more likely than not to go down; nothing if there are none."""
    doomed = [f"{hero.name} ({percent(hero.down.value)})" for hero in summary.heroes_at_risk if hero.down.value > 0.5]
    if not doomed:
        return []
    verb = "is" if len(doomed) == 1 else "are"
    return [Text(f"{listed(doomed)} {verb} more likely than not to go down.", "warning")]


def comebacks(summary: Summary) -> Text:
    """A sentence on how often the winner comes from behind."""
    behind, far = (share(summary.comebacks[:, lead:].sum(), summary.battles) for lead in (1, 2))
    return Text(
        f"The winner comes from behind in {chance(behind).main} of battles, and from two or more points behind in "
        f"{chance(far).main}."
    )


def events_alone(scenario: BattleScenario) -> list[Block]:
    """A table of how often each scripted event happens with the armies alone; nothing if there are no events."""
    chances = zip(scenario.events, event_chances(odds_of(scenario)), strict=True)
    rows: list[list[str | DataCell]] = [[event.name, chance(often)] for event, often in chances]
    return [DataTable(["Event", "Happens"], rows)] if rows else []
