"""A gambit's terms in plain words, generated from its data."""

from warcouncil.scenario.base import spoken
from warcouncil.scenario.gambit import EachTurn, Gambit, MechanicName, Needs, Now, Reward, Stage
from warcouncil.text import capitalised, counted, listed, signed

MECHANIC_TERMS: dict[MechanicName, str] = {
    "shot": "One hero takes a ranged shot. A hit counts as a champion defeated: +1 on the next army roll.",
    "warriors": "d3 + 2 warriors follow the unit until the GM removes them.",
    "guard": "After this turn's damage comes a FIGHT with the honour guard, which cannot be refused. Winning "
    "kills the enemy commander (−5 on their rolls), gains a Victory Point and triples the cell's Reputation.",
    "vendetta": "From this turn on, the unit may seek a FIGHT whenever its cell's row or column holds one. "
    "Passing is free. It ends with a win over a champion.",
    "escort": "The commander sets the engagement. It ends when the unit leaves or the commander dies.",
    "flag": "Each turn the unit may only stay or take one step toward Reserves. Reaching Reserves secures "
    "the flag, which counts as a champion defeated.",
    "relic": "The army's break point rises by 1 at once. The unit must stay Engaged or Heavily Engaged, or go "
    "to Reserves and store the relic. If its bearer goes down, the +1 passes to the enemy and the bearer "
    "loses all Reputation.",
}


def needs(gambit: Gambit) -> str:
    return _sentence("", _needs(gambit.needs))


def terms(gambit: Gambit) -> list[str]:
    lines = [_sentence("Now: ", _now(gambit.now))]
    if gambit.mechanic:
        lines.append(MECHANIC_TERMS[gambit.mechanic])
    lines.append(_sentence("Each turn from the next: ", each_turn(gambit.each_turn)))
    lines += [_sentence(f"{_when(turn)}: ", _stage(stage)) for turn, stage in enumerate(gambit.stages, 1)]
    lines.append(_sentence("Then, if anyone still stands: ", rewards(gambit.reward)))
    if gambit.can_hand_off:
        lines.append("It can be handed to another unit between turns.")
    return [line for line in lines if line] or ["Nothing happens."]


def rewards(reward: Reward) -> list[str]:
    parts = []
    for whose, roll, fortifications in (
        ("the unit's army", reward.own_roll, reward.own_fortifications),
        ("the opposing army", reward.enemy_roll, reward.enemy_fortifications),
    ):
        if roll:
            parts.append(f"{signed(roll)} on every later roll for {whose}")
        if fortifications:
            amount = counted(abs(fortifications), "fortification")
            parts.append(f"{amount} {'more' if fortifications > 0 else 'fewer'} for {whose}")
    if reward.gamble:
        parts.append("d8 − d3 on the army's next roll")
    return [*parts, reward.prize] if reward.prize else parts


def _sentence(opening: str, parts: list[str]) -> str:
    return capitalised(f"{opening}{'; '.join(parts)}.") if parts else ""


def _when(turn: int) -> str:
    return "Next turn" if turn == 1 else f"In {turn} turns"


def _needs(needs: Needs) -> list[str]:
    clauses = {
        "once a battle for each side": needs.once,
        f"needs a hero with the {needs.trait} trait": needs.trait,
        f"turn {needs.from_turn} or later": needs.from_turn > 1,
        "their own commander alive": needs.own_commander,
        "the enemy commander alive": needs.enemy_commander,
        "the enemy has a fortification": needs.enemy_fortification,
    }
    return [clause for clause, applies in clauses.items() if applies]


def _times(what: str, times: int) -> str:
    return {0: f"no {what}", 1: f"the usual {what}", 2: f"double {what}", 3: f"triple {what}"}.get(
        times, f"{times} times the {what}"
    )


def _now(now: Now) -> list[str]:
    parts = []
    if now.dice_times != 1:
        parts.append(_times("damage dice", now.dice_times))
    if now.failed_save_dice_times is not None:
        parts.append(f"each hero saves or takes {_times('damage dice', now.failed_save_dice_times)}")
    if now.reputation_times != 1:
        parts.append(_times("Reputation", now.reputation_times))
    if now.reputation:
        parts.append(f"{signed(now.reputation)} Reputation")
    if now.feats:
        marks = listed((f"{signed(feat.reputation)} for {feat.at_least} or more" for feat in now.feats), "or")
        parts.append(f"an attack roll earns Reputation, {marks}")
    boons = [f"each hero heals {counted(now.heal_dice, 'damage die', 'damage dice')}"] * bool(now.heal_dice)
    boons += [f"{signed(now.next_chart)} on the next chart roll"] * bool(now.next_chart)
    return parts + [part for part in (", or ".join(boons), now.prize) if part]


def each_turn(effect: EachTurn) -> list[str]:
    parts = [f"{signed(effect.chart)} on the chart roll"] * bool(effect.chart)
    return parts + [f"{signed(effect.reputation)} Reputation"] * bool(effect.reputation)


def _stage(stage: Stage) -> list[str]:
    if stage.engagement == "absent":
        return ["away from the battle, with no roll, damage or Reputation"]
    place = {"free": "any engagement", "locked": "no change of engagement"}
    return [place.get(stage.engagement) or spoken(stage.engagement), *each_turn(stage)]
