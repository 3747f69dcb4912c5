"""How a battle at the table stands: the turn, the odds, the track, the heroes and the effects that are running.

Like the rest of this folder, it reads only a `View`, so it tells each viewer just what they may know.
"""

from dataclasses import dataclass

from warcouncil.analysis.stats import Estimate
from warcouncil.reports.blocks.bars import Working
from warcouncil.reports.blocks.document import Block, Bullets, DataCell, DataTable, Piece, Text
from warcouncil.reports.blocks.hero import HeroCard
from warcouncil.reports.blocks.odds import OddsBar
from warcouncil.reports.blocks.palette import SIDE_TONES
from warcouncil.reports.blocks.pieces import Cards, Track
from warcouncil.reports.odds.cells import chance, sampled
from warcouncil.reports.words import names
from warcouncil.reports.words.bonuses import bonus_label, dice_words, modifier_turns
from warcouncil.reports.words.gambit_terms import each_turn, rewards
from warcouncil.reports.words.names import hero_label
from warcouncil.rules.battle.bonuses import Item, Source
from warcouncil.rules.battle.setup import champion_ids
from warcouncil.rules.battle.snapshot import UnitState
from warcouncil.scenario.armies import DEAD_COMMANDER
from warcouncil.scenario.base import spoken
from warcouncil.scenario.gambit import Gambit
from warcouncil.scenario.heroes import SIDES
from warcouncil.table.view import ArmyRoll, Step, View
from warcouncil.text import Html, counted, joined, listed, percent, signed

_STEPS: tuple[Step, ...] = ("orders", "armies", "heroes")
_UNDECIDED_WORTH_TELLING = 0.05
_NAMED_BY_THE_GM = (Source.GM, Source.EVENT)


@dataclass(frozen=True)
class TurnHeading(Piece):
    """The turn's number, beside its three steps with the present one marked."""

    turn: int
    step: Step

    def html(self) -> Html:
        present = Html('<b aria-current="step">{}</b>')
        steps = [present.format(spoken(step)) if step == self.step else spoken(step) for step in _STEPS]
        trail = Html(" \N{SINGLE RIGHT-POINTING ANGLE QUOTATION MARK} ").join(steps)
        line = Html('<div class="line turn"><h2 class="lead">Turn {}</h2><span class="quiet">{}</span></div>')
        return line.format(self.turn, trail)

    def in_words(self) -> list[Block]:
        return [Text(f"Turn {self.turn}: {self.step}", "lead")]


@dataclass(frozen=True)
class ArmyRolls(Piece):
    """For each army, the allies first: its name, its roll in short, and the bonuses that go into it."""

    armies: tuple[tuple[str, str, str], ...]

    def html(self) -> Html:
        cell = Html('<div><span class="unseen">{army}: </span><b class="{tone}">{roll}</b> {bonuses}</div>')
        cells = (
            cell.format(army=army, tone=tone, roll=roll, bonuses=bonuses)
            for tone, (army, roll, bonuses) in zip(SIDE_TONES, self.armies, strict=False)
        )
        return Html('<div class="odds"><div class="below">{}</div></div>').format(joined(cells))

    def in_words(self) -> list[Block]:
        return [Text(f"{army}: {roll} {bonuses}".strip()) for army, roll, bonuses in self.armies]


def standing(view: View) -> list[Block]:
    """The head of a battle under way: the turn, the odds, the track and the armies' rolls."""
    rolls = tuple(
        (army.name, _roll_in_short(roll), ", ".join(map(_bonus, roll.bonuses)))
        for army, roll in zip(view.scenario.armies, view.army_rolls, strict=False)
    )
    blocks: list[Block] = [TurnHeading(view.turn, view.step), odds(view), track(view), ArmyRolls(rolls)]
    undecided = 1 - view.forecast.allies.value - view.forecast.enemy.value if view.forecast else 0
    if view.step != "over" and undecided >= _UNDECIDED_WORTH_TELLING:
        limit = view.scenario.rules.turn_limit
        blocks.append(
            Text(f"The chance that it is still undecided when turn {limit} ends it: {percent(undecided)}.", "note")
        )
    return blocks


def odds(view: View) -> OddsBar:
    """Each army's chance from here, to go above the track. It is blank until the view has its forecast."""
    chances = (view.forecast.allies, view.forecast.enemy) if view.forecast else None
    if winner := view.record.latest.winner:  # the heroes may still be playing out the last turn
        chances = Estimate.exact(float(winner == "allies")), Estimate.exact(float(winner == "enemy"))
    return OddsBar.of(view.scenario, chances, bar=False)


def track(view: View) -> Track:
    (allies, enemy), state = view.scenario.armies, view.record.latest
    return Track((allies.name, enemy.name), state.track, (state.break_points[0], state.break_points[1]))


def _roll_in_short(roll: ArmyRoll) -> str:
    """An army's roll as "d20 +6" or, once it is made, "Rolled 14 +6 = 20"."""
    bonus = sum(item.value for item in roll.bonuses)
    added = f" {signed(bonus)}" if roll.bonuses and bonus else ""
    if not roll.rolled:
        return dice_words(*roll.dice) + added
    return f"Rolled {roll.rolled.rolled}{added} = {roll.rolled.total}" if added else f"Rolled {roll.rolled.total}"


def _bonus(item: Item) -> str:
    label = bonus_label(item)
    if item.source not in _NAMED_BY_THE_GM and label[1:2].islower():
        label = label[0].lower() + label[1:]
    return f"{label}\N{NO-BREAK SPACE}{signed(item.value)}"


def hero_card(view: View, hero: int, *, bare: bool = True) -> HeroCard:
    """A hero's hit points and Reputation, over how they left the battle or what the latest turn did to them."""
    given, state = view.scenario.heroes[hero], view.record.latest.heroes[hero]
    note = _latest_change(view, hero) if state.status == "standing" else spoken(state.status)
    return HeroCard(given, state, note, bare)


def hero_strip(view: View) -> Cards:
    return Cards([hero_card(view, hero, bare=False) for hero in range(len(view.scenario.heroes))])


def _latest_change(view: View, hero: int) -> str:
    """What this turn has done to the hero so far or, while orders are being given, what the last one did."""
    timeline = view.record.timeline
    if view.step == "heroes":
        when, before, after = "This turn", timeline[-1], view.record.latest
    elif len(timeline) > 1:
        when, before, after = "Last turn", timeline[-2], timeline[-1]
    else:
        return ""
    if hero >= len(after.heroes):
        return "Has just arrived"
    if hero < len(before.heroes):
        hit_points, reputation = before.hit_points[hero], before.reputation[hero]
    else:
        hit_points, reputation = view.scenario.heroes[hero].starting_hit_points, 0
    changes = {"hp": after.hit_points[hero] - hit_points, "Rep": after.reputation[hero] - reputation}
    told = [f"{signed(change)} {what}" for what, change in changes.items() if change]
    return f"{when}: {', '.join(told)}" if told else ""


def prospects(view: View) -> list[Block]:
    """Each army's chance to win and each hero's to go down, with a note on how they were found."""
    found, scenario = view.forecast, view.scenario
    if not found:
        return [Working()]
    rows: list[list[str | DataCell]] = [
        [f"Won by {names.army(scenario, side)}", chance(wins)] for side, wins in enumerate((found.allies, found.enemy))
    ]
    for at, hero in enumerate(view.record.heroes):
        down = chance(found.down[at]) if hero.status == "standing" else spoken(hero.status)
        rows.append([f"{hero_label(scenario.heroes[at])} will go down", down])
    how = ", with each unit keeping to its orders, and otherwise to its tactics"
    return [DataTable(["From here", "Chance"], rows), sampled(found.battles, how)]


def turns_left(unit: UnitState, gambit: Gambit) -> int | None:
    """The turns of a timed mission that the unit has still to finish, or None for any other gambit."""
    if gambit.id != unit.mission or not gambit.stages:
        return None
    return len(gambit.stages) + 1 - max(unit.mission_turn, 1)


def running_effects(view: View) -> list[Block]:
    """A list of all that heroes and armies carry into later turns; nothing if there is none."""
    state, scenario = view.record.latest, view.scenario
    lines = [
        f"{names.heroes(scenario, who)}: {effect}"
        for unit in state.units
        if (who := state.standing(unit))
        for effect in _unit_effects(view, unit)
    ]
    for given, hero in zip(scenario.heroes, state.heroes, strict=True):
        if hero.status == "standing" and given.healing:
            lines.append(f"{given.name}: {hero.healing_left(given)} of {given.healing:,} healing left")
        if hero.lost_relic:
            lines.append(f"{given.name}: lost the relic, and earns no Reputation until it is recovered")
    for side, army in enumerate(scenario.armies):
        lines += [f"{army.name}: {effect}" for effect in _army_effects(view, side)]
    return [Bullets(lines)] if lines else []


def _unit_effects(view: View, unit: UnitState) -> list[str]:
    effects = [_gambit_effect(unit, view.record.gambits[id_]) for id_ in unit.gambits]
    if unit.warriors:
        effects.append(f"followed by {counted(unit.warriors, 'warrior')}")
    if unit.next_chart:
        effects.append(f"{signed(unit.next_chart)} on the next chart roll")
    if unit.sent_back:
        effects.append("a turn in Reserves, for refusing a FIGHT")
    return effects


def _gambit_effect(unit: UnitState, gambit: Gambit) -> str:
    left = turns_left(unit, gambit)
    terms = each_turn(gambit.stages[-left] if left else gambit.each_turn)
    if reward := listed(rewards(gambit.reward)):
        terms.append(f"then {reward}")
    lasts = gambit.special.lasts if left is None else f"{counted(left, 'turn')} left"
    words = f"“{gambit.name}”, {lasts}"
    return f"{words} ({'; '.join(terms)})" if terms else words


def _army_effects(view: View, side: int) -> list[str]:
    given, army = view.scenario.armies[side], view.record.latest.armies[side]
    next_roll = view.turn + 1 if view.step == "heroes" else view.turn
    timed = [modifier for modifier in given.modifiers if modifier.to_turn or modifier.from_turn > 1]
    effects = [
        f"{signed(modifier.value)} {modifier.label or 'GM modifier'}, {modifier_turns(modifier)}"
        for modifier in (*timed, *army.modifiers)
        if modifier.to_turn is None or modifier.to_turn >= next_roll
    ]
    if army.champion_defeated:
        effects.append("+1 on its next roll, for a champion defeated")
    if army.fight_refused:
        effects.append("−1 on its next roll, for a FIGHT refused")
    if army.gamble:
        effects.append(f"{signed(army.gamble)} on its next roll, from a scheme")
    if army.deeds:
        effects.append(f"{signed(army.deeds)} on its next roll, for its heroes' Deeds")
    for bonus in army.lasting:
        cause = bonus_label(Item(bonus.source, bonus.value, bonus.name))
        effects.append(f"{signed(bonus.value)} on every roll ({cause})")
    if army.fortifications != given.fortifications:
        effects.append(f"now {counted(army.fortifications, 'fortification')}")
    if army.relic_bonus:
        effects.append(f"{signed(army.relic_bonus)} to its break point, while it holds the relic")
    roster = view.scenario.roster(SIDES[side])
    for id_, champion in zip(champion_ids(roster), roster, strict=True):
        if id_ in army.driven_off and id_ in army.champions:
            effects.append(f"{champion.name} has {counted(army.lives_left(id_, champion), 'life', 'lives')} left")
    if army.commander_killed:
        effects.append(f"{signed(DEAD_COMMANDER)} on every roll, for a dead commander")
    return effects
