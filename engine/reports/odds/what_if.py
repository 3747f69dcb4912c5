"""Comparisons and levers in words and tables."""

from collections.abc import Sequence

from warcouncil.analysis.stats import Estimate
from warcouncil.analysis.what_if.compare import SHARES, Comparison, Difference
from warcouncil.analysis.what_if.fit_search import LEAST_SCALE
from warcouncil.analysis.what_if.levers import OPENING
from warcouncil.analysis.what_if.sensitivity import StepEffect
from warcouncil.analysis.what_if.tuning import Balance, Suggestion
from warcouncil.reports.blocks.document import Block, DataCell, DataTable, Heading, Text
from warcouncil.reports.blocks.pieces import Line, Span
from warcouncil.reports.odds.battle import outcome_names
from warcouncil.reports.odds.cells import STARTS_DOWN, chance, gain, method, sampled
from warcouncil.reports.words import names
from warcouncil.scenario.battle import BattleScenario
from warcouncil.scenario.edits.differences import differences
from warcouncil.text import counted, percent, signed

NO_NEARER = Text("No small change comes nearer to that than the battle already is.")
_MEASURES = {
    "turns": "Turns",
    "party_down": "The average hero: goes down",
    "party_reputation": "The average hero: Reputation",
    "down": "goes down",
    "damage": "damage",
    "reputation": "Reputation",
}


def measure_label(comparison: Comparison, row: Difference) -> str:
    allies, _, enemy = outcome_names(comparison.after)
    label = (_MEASURES | {"allies": allies, "enemy": enemy})[row.measure]
    return f"{row.hero}: {label}" if row.hero else label


def both_values(comparison: Comparison, row: Difference, places: int = 0) -> tuple[str, str]:
    """The row's value in each scenario, in words."""

    def in_words(scenario: BattleScenario, value: float) -> str:
        if row.measure == "down" and any(
            hero.name == row.hero and not hero.starting_hit_points for hero in scenario.heroes
        ):
            return STARTS_DOWN
        return percent(value, places=places) if row.measure in SHARES else f"{value:.2f}"

    before = "absent" if row.hero in comparison.added else in_words(comparison.before, row.before)
    return before, "absent" if row.hero in comparison.removed else in_words(comparison.after, row.after)


def difference_cell(row: Difference) -> DataCell:
    cell = gain(row.difference, points=row.measure in SHARES)
    if row.difference.low == row.difference.high == 0:
        return DataCell("none", "")
    return DataCell(cell.main, "within noise") if row.difference.within_noise else cell


def differences_table(comparison: Comparison, before: str, after: str, measures: Sequence[str] = ()) -> DataTable:
    return DataTable(
        ["", before, after, "Difference"],
        [
            [measure_label(comparison, row), *both_values(comparison, row, places=1), difference_cell(row)]
            for row in comparison.differences
            if not measures or row.measure in measures
        ],
    )


def comparison_lead(comparison: Comparison) -> Text:
    """What the change has done to the allies' chance, in a sentence."""
    wins, allies = comparison.of("allies"), names.army(comparison.after, 0)
    if not differences(comparison.before, comparison.after):
        return Text("The two are the same, so every difference is exactly zero.", "lead")
    if wins.difference.within_noise:
        lead = f"The chance for {allies} stays near {percent(wins.after)}: any difference is within the noise."
        return Text(lead, "lead")
    way = "rises" if wins.difference.value > 0 else "falls"
    before, after = percent(wins.before, places=1), percent(wins.after, places=1)
    return Text(f"The chance for {allies} {way} from {before} to {after}.", "lead")


def inputs_that_differ(comparison: Comparison, before: str, after: str) -> list[Block]:
    """A table with columns of these two names, or nothing if the scenarios are the same."""
    inputs = differences(comparison.before, comparison.after)
    if not inputs:
        return []
    return [Heading("Inputs that differ"), DataTable(["Input", before, after], inputs, words=True)]


def paired(comparison: Comparison) -> Text:
    """The note that says how a comparison was sampled."""
    return sampled(comparison.battles, " of each, paired on the same dice")


def comparison_blocks(comparison: Comparison) -> list[Block]:
    return [
        comparison_lead(comparison),
        *inputs_that_differ(comparison, "Before", "After"),
        Heading("Outcomes"),
        differences_table(comparison, "Before", "After"),
        paired(comparison),
    ]


def largest_step(scenario: BattleScenario, largest: StepEffect) -> Text:
    step = largest.step
    pulls = f"takes {names.army(scenario, 0)} to {percent(largest.allies)}"
    return Text(f"The largest single step, “{step.title}, {step.shown}”, {pulls}.", "lead")


def effects_table(scenario: BattleScenario, effects: Sequence[StepEffect]) -> DataTable:
    rows: list[list[str | DataCell]] = [
        [step.title, step.shown, percent(allies, places=1), gain(effect, points=True)]
        for step, allies, effect in effects
    ]
    return DataTable(["Lever", "Step", outcome_names(scenario)[0], "Effect"], rows)


def heroes_left_out(scenario: BattleScenario, with_heroes: Estimate) -> Text:
    """The warning under figures for the armies alone, given the allies' chance with the heroes counted."""
    return Text(
        f"With the heroes counted, the chance for {names.army(scenario, 0)} is {percent(with_heroes.value)} before "
        "any change.",
        "note",
    )


def as_it_stands(scenario: BattleScenario, now: Estimate, battles: int, *, is_settled: bool) -> Text:
    """A sentence on the allies' chance before any change, from so many `battles` or for the armies alone."""
    counting = "with the heroes" if battles else "with the armies alone"
    lead = f"As it stands, the chance for {names.army(scenario, 0)} is {chance(now).main} {counting}."
    return Text(f"{lead} It is on target: no change is needed." if is_settled else lead, "lead")


def usual_length(turns: int) -> str:
    return f"Most are over within {names.duration(turns)} ({counted(turns, 'turn')})."


def length_missed(turns_now: int, turns: int, suggestions: Sequence[Suggestion]) -> list[Block]:
    """A warning if the best that was found is not the length that was asked for."""
    nearest = suggestions[0].turns if suggestions else turns_now
    if nearest == turns:
        return []
    return [Text(f"Nothing that was tried makes it {counted(turns, 'turn')}. The nearest is {nearest}.", "warning")]


def length_as_it_stands(turns_now: int, turns: int, suggestions: Sequence[Suggestion]) -> list[Block]:
    return [Text(usual_length(turns_now)), *length_missed(turns_now, turns, suggestions)]


def flat_bonus_line(scenario: BattleScenario, found: Balance, with_heroes: Estimate, battles: int) -> Text:
    """A sentence on what the best flat bonus does. If the search left heroes out, it adds the chance `with_heroes`."""
    nearest = chance(found.with_bonus).main
    if found.bonus:
        line = f"A flat bonus of {signed(found.bonus)} makes it {nearest}, and no other comes nearer."
    else:
        line = f"No flat bonus comes nearer than {nearest}."
    if scenario.heroes and not battles:
        line += f" With the heroes counted, that is {percent(with_heroes.value)}."
    return Text(line)


def _fitted_again(suggestion: Suggestion) -> list[str]:
    if not (fitted := suggestion.settings):
        return []
    damage = f"damage d{fitted.damage_die} × {fitted.damage_scale:,}%"
    rewards = f"{fitted.xp_per_reputation:,} XP for each Reputation, and +1 to the army for every {fitted.deeds}"
    words = f"Fitted to the party again: {damage}, {rewards}"
    if fitted.damage_scale == LEAST_SCALE:
        return [words, "Damage can be no lighter, so heroes may fall more often than you asked"]
    return [words]


def suggested_changes(suggestion: Suggestion) -> list[str]:
    return [*(f"{pull.lever.title}, {pull.shown}" for pull in suggestion.pulls), *_fitted_again(suggestion)]


def suggestion_lines(suggestion: Suggestion) -> list[Block]:
    """A line for each change: the lever on the left, and its old and new settings on the right."""
    lines: list[Block] = [Line([Span(pull.lever.title), Span(pull.shown, style="bold")]) for pull in suggestion.pulls]
    if suggestion.turns:
        sentences = [usual_length(suggestion.turns), *(f"{words}." for words in _fitted_again(suggestion))]
        lines.append(Text(" ".join(sentences), "note"))
    return lines


def suggestions_heading(suggestions: Sequence[Suggestion], target: float) -> list[Block]:
    """The heading over the suggestions. It promises the target only if every one comes within three points of it."""
    if not suggestions:
        return [NO_NEARER]
    if all(abs(each.allies.value - target) <= 0.03 for each in suggestions):
        opening = "This" if len(suggestions) == 1 else "Any one of these"
        return [Heading(f"{opening} makes it about {target:.0%}")]
    return [Heading(f"The nearest to {target:.0%} that was found")]


def about_opening(suggestions: Sequence[Suggestion]) -> list[Block]:
    """The note that explains the first turn's bonus, if a suggestion has one."""
    if not any(pull.lever.key == "opening" for each in suggestions for pull in each.pulls):
        return []
    why = "A first turn's bonus is worth about a quarter of one on every roll, so it makes up what a whole step cannot."
    return [Text(f"{why} It is a GM modifier called {OPENING.label}.", "note")]


def suggestions_blocks(
    scenario: BattleScenario,
    suggestions: Sequence[Suggestion],
    target: float,
    with_heroes: Sequence[Estimate],
    battles: int,
) -> list[Block]:
    """A table of the suggestions. If they were found for the armies alone, `with_heroes` gets a column beside them."""
    if not suggestions:
        return [NO_NEARER, method(scenario, battles)]
    rows: list[list[str | DataCell]] = [
        ["; ".join(suggested_changes(each)), chance(each.allies)] for each in suggestions
    ]
    headings, note = ["Change", outcome_names(scenario)[0]], method(scenario, battles)
    if scenario.heroes and not battles:
        rows = [[*row, chance(counted)] for row, counted in zip(rows, with_heroes, strict=True)]
        headings = ["Change", "Armies alone", "With the heroes"]
        note = Text("These aim at the target for the armies alone. The figures with the heroes are sampled.", "note")
    if suggestions[0].turns:
        rows = [[*row, str(each.turns)] for row, each in zip(rows, suggestions, strict=True)]
        headings.append("Usual turns")
    return [*suggestions_heading(suggestions, target), DataTable(headings, rows), *about_opening(suggestions), note]
