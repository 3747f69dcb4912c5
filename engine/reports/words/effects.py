"""The clauses of an effect or an event, in words."""

from collections.abc import Mapping

from warcouncil.scenario.effects import ARMY_EFFECTS, BATTLE_EFFECTS, Effect
from warcouncil.scenario.heroes import SIDES, Side
from warcouncil.scenario.plot.clauses import Clause, Wording, in_use


def effect_words(effect: Effect, allies: str, enemy: str) -> list[str]:
    """A phrase for each thing that the effect does, given what the two armies are called in mid-sentence."""
    armies: dict[Side, str] = {"allies": allies, "enemy": enemy}
    commanders = {side: f"the commander of {army}" for side, army in armies.items()}
    found = []
    for side in SIDES:
        found += phrases(ARMY_EFFECTS, Wording(armies, commanders, effect.on(side), armies[side]))
    return found + phrases(BATTLE_EFFECTS, Wording(armies, commanders, effect))


def phrases(clauses: Mapping[str, Clause], wording: Wording) -> list[str]:
    """The words of those of the clauses that the wording's owner has."""
    found = []
    for key, value in in_use(wording.owner, clauses).items():
        words = clauses[key].words(value, wording)
        found += [words] if isinstance(words, str) else words
    return found
