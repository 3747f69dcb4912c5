"""A gambit's terms in plain words, generated from its data."""

from warcouncil.reports.words.events import effect_words
from warcouncil.scenario.base import spoken
from warcouncil.scenario.gambit import EachTurn, Gambit, Needs, Now, Reward, Stage
from warcouncil.text import capitalised, counted, listed, signed


def needs(gambit: Gambit) -> str:
    """A sentence on when the gambit can be offered, or "" if it always can."""
    return _sentence("", _needs(gambit.needs))


def terms(gambit: Gambit) -> list[str]:
    """A sentence for each thing that the gambit does, in the order that they come."""
    lines = [_sentence("Now: ", at_once(gambit.now))]
    if gambit.mechanic:
        lines.append(gambit.special.terms)
    lines.append(_sentence("Each turn from the next: ", each_turn(gambit.each_turn)))
    lines += [_sentence(f"{_when(turn)}: ", _stage(stage)) for turn, stage in enumerate(gambit.stages, 1)]
    lines.append(_sentence("Then, if anyone still stands: ", rewards(gambit.reward)))
    if gambit.gm_chooses:
        lines.append("At the table, the GM may choose another effect.")
    if gambit.can_hand_off:
        lines.append("It can be handed to another unit between turns.")
    return [line for line in lines if line] or ["Nothing happens."]


def rewards(reward: Reward) -> list[str]:
    """A phrase for each thing that a mission pays."""
    parts = effect_words(reward.effect_for("allies"), "the unit's army", "the opposing army")
    if reward.gamble:
        parts.append("d8 − d3 on the army's next roll")
    if reward.reputation:
        parts.append(f"{reward.reputation} Reputation to share")
    if reward.prize:
        parts.append(reward.prize)
    return parts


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
    """A multiple of what the chart roll gave. It never multiplies a bonus, or a FIGHT's damage."""
    multiple = {0: "no", 1: "the usual", 2: "double", 3: "triple"}.get(times, f"{times} times the")
    return f"{multiple} {what} from the chart"


def at_once(now: Now) -> list[str]:
    """A phrase for each thing that a gambit does in the turn when it is accepted."""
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
    boons = []
    if now.heal_dice:
        boons.append(f"each hero heals {counted(now.heal_dice, 'damage die', 'damage dice')}")
    if now.next_chart:
        boons.append(f"{signed(now.next_chart)} on the next chart roll")
    return parts + [part for part in (", or ".join(boons), now.prize) if part]


def each_turn(effect: EachTurn) -> list[str]:
    """A phrase for each thing that a gambit adds in a turn."""
    additions = {"on the chart roll": effect.chart, "Reputation": effect.reputation}
    return [f"{signed(value)} {what}" for what, value in additions.items() if value]


def _stage(stage: Stage) -> list[str]:
    if stage.engagement == "absent":
        return ["away from the battle, with no roll, damage or Reputation"]
    place = {"free": "any engagement", "locked": "no change of engagement"}
    return [place.get(stage.engagement) or spoken(stage.engagement), *each_turn(stage)]
