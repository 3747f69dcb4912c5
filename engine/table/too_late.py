"""The choices that are not worth putting to anyone once the battle is in its last turn."""

from warcouncil.rules.battle.turn import is_over
from warcouncil.scenario.gambit import Gambit, Now
from warcouncil.table.position import Position
from warcouncil.table.questions import AskGambit, AskHealing


def pays_only_later(gambit: Gambit) -> bool:
    """Whether all that the gambit gives comes after the turn in which it is accepted."""
    special, pays_as_the_turn_ends = gambit.special, gambit.is_timed and not gambit.stages
    if gambit.gm_chooses or pays_as_the_turn_ends or _gives_at_once(gambit.now):
        return False
    return not gambit.mechanic or special.kind == "mission" or special.helps_next_army_roll


def _gives_at_once(now: Now) -> bool:
    """Whether any of it is a gain in this turn. More damage dice are only a price."""
    spares_dice = 0 in (now.dice_times, now.failed_save_dice_times)
    return any([spares_dice, now.reputation_times > 1, now.reputation, now.feats, now.heal_dice, now.prize])


def comes_too_late(position: Position) -> bool:
    """Whether the battle is asking about a gambit, or a bonus in place of healing, that needs one more turn."""
    question = position.question
    looks_ahead = isinstance(question, AskHealing) or (
        isinstance(question, AskGambit) and pays_only_later(question.gambit)
    )
    return looks_ahead and position.battle is not None and bool(is_over(position.battle)[0])
