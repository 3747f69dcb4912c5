"""A battle at the table in words: how things stand, what is being asked, and what a choice would risk."""

from collections.abc import Collection

from warcouncil.analysis.forecast import Forecast, Outlook, Prospect
from warcouncil.battle.asking import FightKind, Purpose
from warcouncil.battle.deck import REFUSED, Card
from warcouncil.battle.fights import GUARD_DICE
from warcouncil.battle.lanes import one
from warcouncil.battle.setup import Unit
from warcouncil.battle.state import Battle
from warcouncil.reports import names
from warcouncil.reports.bonuses import bonus_words
from warcouncil.reports.cells import chance
from warcouncil.reports.document import Block, Bullets, Figure, Heading, Table, Text
from warcouncil.reports.odds import hero_label
from warcouncil.reports.papers import span
from warcouncil.reports.terms import each_turn, rewards
from warcouncil.scenario.base import spoken
from warcouncil.scenario.battle import BattleScenario
from warcouncil.table import orders
from warcouncil.table.orders import MOST_POINTS, Order, break_point
from warcouncil.table.questions import Facing, Offering, Rolling
from warcouncil.table.sitting import Position
from warcouncil.text import counted, listed, percent, signed

_ROLLS = {
    Purpose.CHART: "{who}: the chart roll",
    Purpose.DAMAGE: "{who}: damage",
    Purpose.ATTACK: "{who}: attack in the FIGHT",
    Purpose.FOE_ATTACK: "The foe's attack in the FIGHT",
    Purpose.FIGHT_DAMAGE: "{who}: damage from the FIGHT",
    Purpose.SAVE: "{who}: a save, made on {hero.save_chance} or less",
    Purpose.SHOT: "{who}: the shot, which hits on {hero.shot_chance} or less",
    Purpose.HEALING: "{who}: healing",
    Purpose.FEAT: "{who}: a feat of arms",
    Purpose.WARRIORS: "{who}: how many warriors follow",
    Purpose.GAMBLE: "{who}: the scheme, where the best die counts",
    Purpose.SETBACK: "{who}: the scheme's setback",
}
_WAYS_OUT = {"escort": "Leave the commander: {level}", "relic": "Store the relic: {level}"}
_MISSION_LIMITS = {
    "escort": "The commander sets the engagement, unless the unit leaves.",
    "flag": "With the flag, the unit may only stay or step back. Reaching Reserves secures it.",
    "relic": "With the relic, the unit must be Engaged or Heavily Engaged, unless it is stored.",
}


def unit_name(battle: Battle, unit: Unit) -> str:
    """Its standing members."""
    standing = [hero for hero in unit.members if battle.heroes.standing[hero][0]]
    return names.heroes(battle.setup.scenario, standing or unit.members)


def heroes_now(position: Position, forecast: Forecast) -> Table:
    scenario = position.battle.setup.scenario
    rows: list[list[str | Figure]] = [
        [
            hero_label(scenario, at),
            f"{hero.hit_points} of {scenario.heroes[at].hit_points}",
            str(hero.reputation),
            chance(forecast.down[at]) if hero.status == "standing" else spoken(hero.status),
        ]
        for at, hero in enumerate(position.record.heroes)
    ]
    return Table(["Hero", "Hit points", "Reputation", "Will go down"], rows)


def _card_effect(battle: Battle, unit: Unit, card: Card) -> str:
    gambit, left = card.gambit, orders.turns_left(battle, unit, card)
    lasts = "until it ends" if left is None else f"{counted(left, 'turn')} left"
    reward = listed(rewards(gambit.reward))
    terms = each_turn(gambit.stages[-left] if left else gambit.each_turn) + [f"then {reward}"] * bool(reward)
    return f"“{gambit.name}”, {lasts}" + f" ({'; '.join(terms)})" * bool(terms)


def _unit_effects(battle: Battle, unit: Unit) -> list[str]:
    heroes = battle.heroes
    effects = [_card_effect(battle, unit, card) for card in orders.cards_held(battle, unit)]
    if bonus := one(heroes.next_chart[unit.first]):
        effects.append(f"{signed(bonus)} on the next chart roll")
    if orders.is_benched(battle, unit) or one(heroes.stage[unit.first]) == REFUSED:
        effects.append("a turn in Reserves, for refusing a FIGHT")
    return [f"{unit_name(battle, unit)}: {effect}" for effect in effects]


def _army_effects(battle: Battle, side: int, before_the_roll: bool) -> list[str]:
    army, armies = battle.setup.scenario.armies[side], battle.armies
    turn = battle.turn + (not before_the_roll)
    effects = [
        f"{signed(modifier.value)} {modifier.label or 'GM modifier'}, {span(modifier)}"
        for modifier in (
            *(m for m in army.modifiers if m.to_turn or m.from_turn > 1),
            *battle.by_the_gm.modifiers[side],
        )
        if (modifier.to_turn or turn) >= turn
    ]
    for earned, when in [(battle.this_turn.earned, "this")] * before_the_roll + [(battle.earned, "the next")]:
        effects += [f"+1 on {when} roll, for a champion defeated"] * bool(earned.champion_defeated[side][0])
        effects += [f"−1 on {when} roll, for a FIGHT refused"] * bool(earned.fight_refused[side][0])
        if gamble := one(earned.gamble[side]):
            effects.append(f"{signed(gamble)} on {when} roll, from a scheme")
    if lasting := sum(one(row) for key, row in armies.lasting.items() if key[0] == side):
        effects.append(f"{signed(lasting)} on every roll, from missions")
    if (walls := one(armies.fortifications[side])) != army.fortifications:
        effects.append(f"now {counted(walls, 'fortification')}")
    if relics := one(break_point(battle, side)) - army.break_point:
        effects.append(f"{signed(relics)} to its break point, while it holds the relic")
    effects += ["−5 on every roll, for a dead commander"] * bool(armies.commander_killed[side][0])
    return [f"{army.name}: {effect}" for effect in effects]


def running_effects(battle: Battle) -> list[Block]:
    before_the_roll = not battle.this_turn.tide
    effects = [line for unit in battle.units if battle.anyone_stands(unit)[0] for line in _unit_effects(battle, unit)]
    effects += [
        f"{hero.name}: lost the relic, and earns no Reputation until it is recovered"
        for hero, lost in zip(battle.setup.heroes, battle.heroes.lost_relic, strict=True)
        if lost[0]
    ]
    effects += [line for side in range(2) for line in _army_effects(battle, side, before_the_roll)]
    return [Heading("Running effects"), Bullets(effects)] if effects else [Text("No effects are running.", "note")]


def order_label(battle: Battle, unit: Unit, order: Order) -> str:
    card = orders.mission_of(battle, unit)
    template = _WAYS_OUT[str(card.gambit.mechanic)] if card and order.gives_up else "{level}"
    return template.format(level=spoken(order.engagement))


def order_reason(battle: Battle, unit: Unit) -> str:
    """Why the unit's engagement is not a free choice, if it is not."""
    if orders.is_benched(battle, unit):
        return "After refusing a FIGHT, the unit spends this turn in Reserves."
    if not (card := orders.mission_of(battle, unit)):
        return ""
    if orders.is_absent(battle, unit):
        return f"Away this turn on “{card.gambit.name}”."
    dictated = f"“{card.gambit.name}” sets the engagement this turn." * (len(orders.legal_orders(battle, unit)) == 1)
    return _MISSION_LIMITS.get(str(card.gambit.mechanic), dictated)


def outlook_lines(outlook: Outlook) -> list[str]:
    def words(prospect: Prospect) -> str:
        figures = f"{prospect.damage.value:.1f} damage, {prospect.reputation.value:.1f} Rep"
        return f"{figures}, down {percent(prospect.down.value)}"

    return [f"This turn: {words(outlook.this_turn)}", f"Kept up: {words(outlook.to_the_end)}"]


def _breaking(battle: Battle, side: int, lost: int, cause: str) -> list[Block]:
    army, left = names.army(battle.setup.scenario, side), orders.points_from_breaking(battle, side) - lost
    if left > MOST_POINTS:
        return []
    danger = (
        "will break at the next check, unless the track moves first" if left <= 0 else "could break on one bad roll"
    )
    return [Text(f"{cause}, {army} {danger}.", "warning")]


def order_warning(battle: Battle, unit: Unit, order: Order, retiring: Collection[int]) -> list[Block]:
    """`battle` is the turn before anyone has retired."""
    if lost := orders.morale_given_up(battle, unit, order, retiring):
        return _breaking(battle, unit.side, lost, "With the relic stored")
    if dip := battle.setup.rules.retire_morale_dip * len(set(retiring) & set(unit.members)):
        return _breaking(battle, unit.side, 0, f"Retiring costs {dip} on this army roll. At this point")
    return []


def gambit_warning(battle: Battle, offer: Offering) -> list[Block]:
    """For the few gambits that can harm the unit's own army."""
    reward = offer.gambit.reward
    if battle.armies.winner[0] or not (reward.gamble or reward.own_roll < 0 or reward.own_fortifications < 0):
        return []
    return _breaking(battle, offer.unit.side, 0, "This can take from an army roll. At this point")


def roll_blocks(scenario: BattleScenario, roll: Rolling) -> list[Block]:
    if roll.purpose is Purpose.ARMY:
        title = f"The army roll for {names.army(scenario, roll.who)}"
    else:
        title = _ROLLS[roll.purpose].format(who=scenario.heroes[roll.who].name, hero=scenario.heroes[roll.who])
    dropped = ", dropping the lowest" * (roll.purpose is Purpose.ARMY and not roll.summed)
    items = bonus_words(roll.modifiers)
    adds = f"Roll {roll}{dropped}. Type the dice as they fell{'; the app adds:' if items else '.'}"
    return [Heading(title), Text(adds), Bullets(items)]


def fight_blocks(battle: Battle, fight: Facing) -> list[Block]:
    scenario, unit = battle.setup.scenario, fight.unit
    champions = battle.setup.champions[unit.foe]
    foe = names.foe(champions.names[fight.foe], fight.meeting)
    attack, dice = int(champions.attack_bonus[fight.foe]), int(champions.damage_dice[fight.foe])
    if fight.meeting is FightKind.GUARD:
        attack, dice = scenario.armies[unit.foe].guard_bonus, GUARD_DICE
    blocks: list[Block] = [
        Heading(f"FIGHT: {unit_name(battle, unit)} against {foe}"),
        Text(
            f"The foe has attack {attack:+}, and +2 for each extra hero. Each hero takes "
            f"{dice}d{scenario.rules.damage_die}, or twice the dice on a loss. This quick roll is War Council's own."
        ),
    ]
    if fight.meeting is not FightKind.CHART:
        return [
            *blocks,
            Text("It cannot be refused." if fight.meeting is FightKind.GUARD else "Passing is free.", "note"),
        ]
    cost = "Refusing costs all Reputation and any mission, −1 on the next army roll, and a turn in Reserves."
    carried = orders.morale_carried(battle, unit)
    cause = "If it is refused, the relic is stored. Then" if carried else "If it is refused"
    return [
        *blocks,
        Text(cost, "note"),
        *(() if battle.armies.winner[0] else _breaking(battle, unit.side, carried, cause)),
    ]
