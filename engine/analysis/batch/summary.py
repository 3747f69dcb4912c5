"""A batch of any size, kept as counts. They are whole numbers, so any split of the work gives the same."""

from collections.abc import Iterable, Sequence
from dataclasses import dataclass, fields
from functools import partial
from typing import NamedTuple

import numpy as np

from warcouncil.analysis.batch.champions import FELLS_HERO, ChampionFigures, ChampionTally, named_champions
from warcouncil.analysis.batch.cores import on_many_cores
from warcouncil.analysis.batch.splitting import MAX_BATTLES, Progress, no_progress, spans
from warcouncil.analysis.stats import Estimate, from_sums, histogram_mean, quantile, share
from warcouncil.errors import within
from warcouncil.rules.battle.army import track_limits
from warcouncil.rules.battle.deck import gambits_on_offer
from warcouncil.rules.battle.lanes import Ints, only_if, where
from warcouncil.rules.battle.play import Outcomes, Watcher, play_on, start
from warcouncil.rules.battle.scripted_events import check_events_once
from warcouncil.rules.battle.state import Battle
from warcouncil.rules.battle.tactics import HEALTHY, threshold
from warcouncil.scenario.battle import BattleScenario
from warcouncil.scenario.heroes import SIDES, Hero
from warcouncil.scenario.plot.events import When
from warcouncil.scenario.plot.warnings import plot_warnings


def chance_down(hero: Hero, times: int, battles: int) -> Estimate:
    """A hero's chance to go down, from how many `times` they did. It is exact for one who starts the battle down."""
    if hero.starting_hit_points == 0:
        return Estimate.exact(1)
    return share(times, battles)


class HeroFigures(NamedTuple):
    name: str
    down: Estimate
    retired: Estimate
    mean_damage: Estimate
    mean_reputation: Estimate
    mean_xp: Estimate
    mean_fights: Estimate
    mean_gambits: Estimate
    met_a_fight: Estimate


class GambitFigures(NamedTuple):
    id: str
    name: str
    offered: Estimate  # the share of battles, as is accepted
    accepted: Estimate


class EventFigures(NamedTuple):
    name: str
    chance: Estimate  # the share of battles in which it happens


@dataclass(frozen=True, eq=False, repr=False)
class Summary:
    """A batch, as counts of battles. The last axis of each array is the value counted: turns, damage and so on."""

    scenario: BattleScenario
    seed: int
    lengths: Ints  # rows: won by the allies, undecided, won by the enemy
    comebacks: Ints  # for each side: its wins, by its worst deficit
    tracks: Ints  # a row for each turn from 0; a finished battle stays where it ended
    decided: Ints  # the same, but only the battles that are won on that turn
    offered: Ints  # by gambit, as is accepted
    accepted: Ints
    happened: Ints  # by scripted event
    fought: Ints  # a `ChampionTally`'s counts
    fallen: Ints  # by how many of the allies' heroes go down, leaving out any who start so
    retired: Ints  # by hero, as is badly_hurt
    badly_hurt: Ints  # standing at the end, on less than half their hit points
    # The rest have a row for each hero.
    falls: Ints  # by the turn of going down, or 0 for not
    damage: Ints
    reputation: Ints
    fights: Ints
    gambits: Ints
    xp: Ints  # not counts, but the sum and the sum of squares; empty if all XP comes of Reputation

    def __repr__(self) -> str:
        """Names all that the counts come from, so that a summary can be part of a question's key."""
        return f"Summary({self.scenario!r}, {self.seed}, {self.battles})"

    def __add__(self, other: "Summary") -> "Summary":
        counts = [field.name for field in fields(self)][2:]
        return Summary(
            self.scenario, self.seed, *(_added(getattr(self, name), getattr(other, name)) for name in counts)
        )

    @property
    def battles(self) -> int:
        return int(self.lengths.sum())

    @property
    def allies(self) -> Estimate:
        return share(self.lengths[0].sum(), self.battles)

    @property
    def undecided(self) -> Estimate:
        return share(self.lengths[1].sum(), self.battles)

    @property
    def enemy(self) -> Estimate:
        return share(self.lengths[2].sum(), self.battles)

    @property
    def mean_turns(self) -> Estimate:
        return histogram_mean(self.lengths.sum(axis=0))

    @property
    def usual_turns(self) -> int:
        return quantile(self.lengths.sum(axis=0), 0.5)

    @property
    def track_values(self) -> Ints:
        return np.arange(-_reach(self.scenario), _reach(self.scenario) + 1)

    @property
    def party_loses_someone(self) -> Estimate:
        """The chance that at least one of the allies' heroes goes down."""
        return share(self.battles - self.fallen[0], self.battles)

    def mean_down(self, heroes: Sequence[int]) -> Estimate:
        """The average of these heroes' chances to go down. Its interval is one hero's, and so on the wide side."""
        return share(sum(self.ends(hero)[-1] for hero in heroes) / len(heroes), self.battles)

    def ends(self, hero: int) -> tuple[int, int, int, int]:
        """In how many battles the hero ends hale, badly hurt, retired and down."""
        hurt, retired = int(self.badly_hurt[hero]), int(self.retired[hero])
        down = self.battles - int(self.falls[hero, 0])
        return self.battles - hurt - retired - down, hurt, retired, down

    def survival(self, hero: int) -> Ints:
        """The share of battles in which the hero has not gone down by each turn, from 0."""
        fallen: Ints = np.append(0, self.falls[hero, 1:]).cumsum()
        return 1 - fallen / self.battles

    def hero(self, hero: int) -> HeroFigures:
        battles, reputation = self.battles, histogram_mean(self.reputation[hero])
        if len(self.xp):
            xp = from_sums(self.xp[hero, 0], self.xp[hero, 1], battles)
        else:
            xp = reputation.times(self.scenario.rules.xp_per_reputation)
        return HeroFigures(
            self.scenario.heroes[hero].name,
            chance_down(self.scenario.heroes[hero], battles - self.falls[hero, 0], battles),
            share(self.retired[hero], battles),
            histogram_mean(self.damage[hero]),
            reputation,
            xp,
            histogram_mean(self.fights[hero]),
            histogram_mean(self.gambits[hero]),
            share(battles - self.fights[hero, 0], battles),
        )

    @property
    def heroes(self) -> list[HeroFigures]:
        return [self.hero(hero) for hero in range(len(self.scenario.heroes))]

    @property
    def heroes_at_risk(self) -> list[HeroFigures]:
        """The figures of those who start the battle standing, and so can fall in it."""
        return [self.hero(at) for at, hero in enumerate(self.scenario.heroes) if hero.starting_hit_points]

    @property
    def deck(self) -> list[GambitFigures]:
        return [
            GambitFigures(gambit.id, gambit.name, share(offered, self.battles), share(accepted, self.battles))
            for gambit, offered, accepted in zip(
                gambits_on_offer(self.scenario), self.offered, self.accepted, strict=False
            )
        ]

    @property
    def champions(self) -> list[ChampionFigures]:
        """The allies' named champions and then the enemy's, each followed by those that scripted events add."""
        return [
            ChampionFigures(self.scenario.roster(side)[place].name, side, *self._shares(row[:FELLS_HERO]))
            for (side, place), row in zip(named_champions(self.scenario), self.fought, strict=True)
        ]

    def put_down_by(self, champion: int) -> dict[str, Estimate]:
        """Each hero's chance to go down in a FIGHT with the one at this place among `champions`."""
        names = (hero.name for hero in self.scenario.heroes)
        return dict(zip(names, self._shares(self.fought[champion, FELLS_HERO:]), strict=True))

    def _shares(self, counts: Ints) -> list[Estimate]:
        return [share(count, self.battles) for count in counts]

    @property
    def events(self) -> list[EventFigures]:
        """How often each scripted event happens. It is exact for one that cannot, or that opens every battle."""
        impossible = {warning.place for warning in plot_warnings(self.scenario) if warning.never}
        figures, may_be_over = [], False
        for place, event in enumerate(self.scenario.events):
            if place in impossible:
                chance = Estimate.exact(0)
            elif event.when == When() and not may_be_over:
                chance = Estimate.exact(1)
            else:
                chance = share(self.happened[place], self.battles)
            figures.append(EventFigures(event.name, chance))
            may_be_over = may_be_over or bool(event.wins and event.when.turn == 1)
        return figures


def _added(a: Ints, b: Ints) -> Ints:
    longer, shorter = (a, b) if a.shape[-1] >= b.shape[-1] else (b, a)
    result = longer.copy()
    result[..., : shorter.shape[-1]] += shorter
    return result


def _reach(scenario: BattleScenario) -> int:
    """How far the track can go either way."""
    lowest, highest = track_limits(scenario)
    return max(-lowest, highest)


def _xp_sums(scenario: BattleScenario, ends: Outcomes) -> Ints:
    """Each hero's XP and its square, summed. They are Python's whole numbers, as the squares can pass 64 bits."""
    if not any(champion.xp for side in SIDES for champion in scenario.roster(side)):
        return np.zeros((0, 2), object)
    sums = np.zeros((len(scenario.heroes), 2), object)
    for hero, row in enumerate(ends.xp(scenario.rules)):
        values, counts = (each.astype(object) for each in np.unique(row, return_counts=True))
        sums[hero] = (values * counts).sum(), (values * values * counts).sum()
    return sums


def _histograms(rows: Ints, least: int = 1) -> Ints:
    size = max(int(rows.max(initial=0)) + 1, least)
    return np.array([np.bincount(row, minlength=size) for row in rows], np.int64).reshape(len(rows), size)


def _table(rows: Ints, columns: Ints, shape: tuple[int, int]) -> Ints:
    return np.bincount(rows.astype(np.intp) * shape[1] + columns, minlength=shape[0] * shape[1]).reshape(shape)


def _times_in(sets: Ints, things: int) -> Ints:
    """For each of so many things, in how many of the bitmasks it is."""
    return np.array([np.count_nonzero(sets & (1 << place)) for place in range(things)], np.int64)


def _summary(scenario: BattleScenario, seed: int, watcher: Watcher | None, numbers: range) -> Summary:
    reach, turns = _reach(scenario), scenario.rules.turn_limit + 1
    tracks = np.zeros((turns, 2 * reach + 1), np.int64)

    def count_tracks(battle: Battle) -> None:
        tracks[battle.turn] = np.bincount(battle.armies.track + reach, minlength=tracks.shape[1])

    def after_turn(battle: Battle) -> None:
        count_tracks(battle)
        if watcher:
            watcher(battle)

    battle = start(scenario, seed, np.arange(numbers.start, numbers.stop))
    champions = ChampionTally(scenario, len(numbers))
    battle.after_fight = champions.note
    check_events_once(battle)
    count_tracks(battle)
    ends = play_on(battle, after_turn)
    ended = _table(ends.turns, ends.track + reach, tracks.shape)
    tracks[1:] += ended.cumsum(axis=0)[:-1]
    gambits = len(gambits_on_offer(scenario)) if scenario.heroes else 0
    accepted, only_refused = _times_in(ends.accepted, gambits), ends.refused & ~ends.accepted
    undecided = where(ends.winner == 0)
    party = [place for place, hero in enumerate(scenario.heroes) if hero.side == "allies" and hero.starting_hit_points]
    badly_hurt = [
        np.count_nonzero(ends.standing[place] & (ends.hit_points[place] < threshold(hero, HEALTHY)))
        for place, hero in enumerate(scenario.heroes)
    ]
    return Summary(
        scenario,
        seed,
        lengths=_table(1 - ends.winner, ends.turns, (3, turns)),
        comebacks=_table(1 - ends.winner, ends.comeback, (3, reach + 1))[::2],
        tracks=tracks,
        decided=ended - _table(ends.turns[undecided], ends.track[undecided] + reach, tracks.shape),
        offered=accepted + _times_in(only_refused[only_refused != 0], gambits),
        accepted=accepted,
        happened=np.count_nonzero(ends.events, axis=1),
        fought=champions.counts(),
        fallen=np.bincount(ends.down[party].sum(axis=0, dtype=np.int8)),
        badly_hurt=np.array(badly_hurt, np.int64),
        retired=np.array([np.count_nonzero(row) for row in ends.retired], np.int64),
        falls=_histograms(only_if(ends.down, ends.turns_stood + 1), turns),
        damage=_histograms(ends.damage),
        reputation=_histograms(ends.reputation),
        fights=_histograms(ends.fights),
        gambits=_histograms(ends.gambits),
        xp=_xp_sums(scenario, ends),
    )


def summarise(
    scenario: BattleScenario,
    battles: int,
    seed: int,
    progress: Progress = no_progress,
    *,
    first: int = 1,
    cores: int = 1,
    watcher: Watcher | None = None,
) -> Summary:
    """Plays so many of the seed's battles from number `first`, and counts them, in memory that does not grow."""
    battles = within("battles", battles, 1, MAX_BATTLES)
    work, pieces = partial(_summary, scenario, seed, watcher), spans(scenario, battles, first)

    def total(summaries: Iterable[Summary]) -> Summary:
        whole = None
        for summary in summaries:
            whole = summary if whole is None else whole + summary
            progress(whole.battles / battles)
        assert whole is not None
        return whole

    if cores == 1 or len(pieces) < 4:  # fewer are done before the workers have started
        return total(map(work, pieces))
    with on_many_cores(work, pieces, cores) as summaries:
        return total(summaries)
