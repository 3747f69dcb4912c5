"""An effect on the armies or the track, in words."""

from warcouncil.scenario.effects import ArmyEffect, Effect
from warcouncil.text import counted, listed, signed


def effect_words(effect: Effect, allies: str, enemy: str) -> list[str]:
    """A phrase for each thing that the effect does, given what the two armies are called in mid-sentence."""
    phrases = _army_words(effect.allies, allies) + _army_words(effect.enemy, enemy)
    if effect.track:
        phrases.append(f"{counted(abs(effect.track), 'Victory Point')} for {allies if effect.track > 0 else enemy}")
    if effect.wins:
        phrases.append(f"victory for {allies if effect.wins == 'allies' else enemy}")
    return phrases


def _army_words(effect: ArmyEffect, army: str) -> list[str]:
    phrases = []
    if effect.roll:
        phrases.append(f"{signed(effect.roll)} on every later roll for {army}")
    if effect.fortifications:
        phrases.append(f"{_more_or_fewer(effect.fortifications, 'fortification')} for {army}")
    if effect.size:
        phrases.append(f"{_more_or_fewer(effect.size, 'soldier')} for {army}")
    if effect.break_point:
        phrases.append(f"{signed(effect.break_point)} to the break point of {army}")
    if effect.commander_killed:
        phrases.append(f"the death of the commander of {army}")
    if effect.champions:
        phrases.append(f"{listed(champion.name for champion in effect.champions)} joining {army}")
    return phrases


def _more_or_fewer(change: int, thing: str) -> str:
    return f"{counted(abs(change), thing)} {'more' if change > 0 else 'fewer'}"
