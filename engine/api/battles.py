"""Odds, one battle and a batch, for either rule set."""

from collections.abc import Callable, Sequence
from functools import partial
from typing import Any

from warcouncil.analysis import answers
from warcouncil.analysis.alone import odds_of
from warcouncil.analysis.batch import find
from warcouncil.analysis.batch.standing import by_turn, sampled_standing
from warcouncil.analysis.batch.summary import Summary
from warcouncil.analysis.stats import flat
from warcouncil.api import harvest
from warcouncil.api.arguments import AnyScenario, checked
from warcouncil.api.progress import showing_progress
from warcouncil.api.result import Makers, Result
from warcouncil.errors import WarCouncilError, nearest, within
from warcouncil.figures import batch as batch_figures
from warcouncil.figures import battle as battle_figures
from warcouncil.reports.blocks.document import Block
from warcouncil.reports.narration.tale.passages import tale
from warcouncil.reports.odds.batch import batch_blocks
from warcouncil.reports.odds.battle import exact_blocks
from warcouncil.reports.printed.papers import report
from warcouncil.rules.battle.record import Record
from warcouncil.scenario.harvest import HarvestScenario
from warcouncil.scenario.heroes import SIDES
from warcouncil.text import quoted


def odds(scenario: AnyScenario) -> Result:
    """Exact odds: of the armies alone, or of every clash of a Harvest scenario."""
    if isinstance(scenario, HarvestScenario):
        return harvest.odds(scenario)
    exact = odds_of(scenario)
    values = {key: getattr(exact, key) for key in ("allies", "enemy", "undecided", "mean_turns")}
    events = [
        {"name": event.name, "chance": chance} for event, chance in zip(scenario.events, exact.events, strict=True)
    ]
    frames: Makers = {
        "length": lambda: [
            {"turns": turns, "chance": chance} for turns, chance in enumerate(exact.length) if turns or chance
        ],
        "track": lambda: [
            {"turn": turn, "track": int(track), "chance": chance}
            for turn, row in enumerate(exact.track_by_turn)
            for track, chance in zip(exact.tracks, row, strict=True)
        ],
    }
    if events:
        values |= {"events": events, "exact": not exact.sampled}
        frames["events"] = lambda: events
    swing = partial(batch_figures.exact_swing, scenario)
    return Result(exact_blocks(scenario), values, frames, {"swing": swing})


def battle(scenario: AnyScenario, seed: int = 1, number: int = 1, *, arithmetic: bool = True) -> Result:
    """Tells battle `number` of that seed's batch, or rolls that series of a Harvest scenario."""
    if isinstance(scenario, HarvestScenario):
        return harvest.series(scenario, seed, number)
    return told(
        answers.told_battle(scenario, seed, number).work_out(), {"seed": seed, "number": number}, arithmetic=arithmetic
    )


def told(
    record: Record,
    more_values: dict[str, Any],
    *,
    arithmetic: bool = False,
    more_blocks: Sequence[Block] = (),
    more_frames: Makers | None = None,
) -> Result:
    """One battle as a result, with whatever more there is to say of it."""
    heroes = [hero._asdict() for hero in record.heroes]
    losses = [{"side": side} | army._asdict() for side, army in zip(SIDES, record.losses, strict=True)]
    values = {
        "winner": record.winner,
        "turns": record.turns,
        **more_values,
        "heroes": heroes,
        "losses": losses,
        "tale": "\n\n".join(passage.text for passage in tale(record)),
    }
    frames: Makers = {
        "heroes": lambda: heroes,
        "losses": lambda: losses,
        "turns": lambda: [{"turn": at.turn, "track": at.track} for at in record.timeline],
    }
    figures = {
        "swing": partial(battle_figures.swing, record),
        "hit_points": partial(battle_figures.heroes, record, "hit_points"),
        "reputation": partial(battle_figures.heroes, record, "reputation"),
    }
    blocks = [*report(record, arithmetic=arithmetic), *more_blocks]
    return Result(blocks, values, frames | (more_frames or {}), figures)


def simulate(scenario: AnyScenario, battles: int = answers.BATTLES, seed: int = 1, *, cores: int = 1) -> Result:
    """A batch with the heroes. The figures are the same on any number of `cores`."""
    if isinstance(scenario, HarvestScenario):
        return harvest.simulate(scenario, battles, seed)
    with showing_progress("Fighting") as progress:
        summary = answers.batch(scenario, seed, battles).work_out(progress, cores=within("cores", cores, 1, 4096))

    def rows(each: Any) -> Any:
        from warcouncil.analysis.batch.rows import rows  # it imports pandas

        with showing_progress("Fighting") as progress:
            return rows(scenario, battles, seed, each, progress)

    values = flat({key: getattr(summary, key) for key in ("allies", "enemy", "undecided", "mean_turns", "battles")})
    values |= {"seed": seed, "heroes": list(map(flat, summary.heroes)), "gambits": list(map(flat, summary.deck))}
    frames: Makers = {
        "battles": partial(rows, "battle"),
        "heroes": partial(rows, "hero"),
        "hero_summary": lambda: summary.heroes,
        "gambits": lambda: summary.deck,
        "turns": lambda: by_turn(sampled_standing(summary)),
    }
    if scenario.events:
        values["events"] = list(map(flat, summary.events))
        frames["events"] = lambda: summary.events
    if summary.champions:
        values["champions"] = [
            flat(each) | {"victims": {name: falls.value for name, falls in summary.put_down_by(row).items()}}
            for row, each in enumerate(summary.champions)
        ]
        frames["champions"] = lambda: summary.champions
    figures = {name: partial(getattr(batch_figures, name), summary) for name in ("swing", "length", "comebacks")}
    if scenario.heroes:
        figures["damage"] = partial(batch_figures.spread, summary, "damage", at_least=True)
        figures["reputation"] = partial(batch_figures.spread, summary, "reputation", at_least=True)
        figures["gambits"] = partial(batch_figures.gambits, summary)
    return Result(batch_blocks(summary), values, frames, figures, find=_finder(summary))


def _finder(summary: Summary) -> Callable[..., int | None]:
    """The `find` of this batch's result."""

    @checked
    def find_battle(kind: str = "typical", *, down: str = "", gambit: str = "") -> int | None:
        """The number of the typical, comeback or longest battle, or of one where a hero goes `down` or a
        `gambit` comes up; None if the batch has no such battle."""
        finders = {"typical": find.typical, "comeback": find.greatest_comeback, "longest": find.longest}
        if kind not in finders:
            raise WarCouncilError(f"There is no {quoted(kind)} battle to find. {nearest(kind, finders)}")
        with showing_progress("Searching") as progress:
            if down:
                return find.hero_down(summary, down, progress)
            if gambit:
                return find.with_gambit(summary, gambit, progress)
            return finders[kind](summary, progress)

    return find_battle
