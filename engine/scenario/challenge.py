"""Our own rule for making a champion of a monster. It goes by the rating alone, which every edition gives."""

from collections.abc import Mapping
from fractions import Fraction
from typing import Literal, NamedTuple

from warcouncil.errors import WarCouncilError
from warcouncil.scenario.armies import Champion
from warcouncil.scenario.validation import validated

MAX_RATING = 40
RULE = (
    "Our own rule goes by the challenge rating or Hit Dice. Attack is ¾ of that, plus 2. There are 2 damage dice, "
    "3 from a rating of 8 and 4 from 17; and 1 life, 2 from 5, 3 from 11, 4 from 17 and 5 from 24."
)
_ATTACK_PER_RATING, _EDGE = Fraction(3, 4), 2  # a hero's usual bonus for each level, and what a champion has over it
_DICE_FROM: Mapping[float, int] = {0: 2, 8: 3, 17: 4}
_LIVES_FROM: Mapping[float, int] = {0: 1, 5: 2, 11: 3, 17: 4, 24: 5}
_LONGEST_NAME, _MOST_XP = 76, 1_000_000  # the name has room left for a number
# What 5th edition awards for each challenge rating: those under 1, then from 1 to 30.
_XP_UNDER_ONE = {0: 10, 1 / 8: 25, 1 / 4: 50, 1 / 2: 100}
_HUNDREDS_OF_XP = (
    *(2, 4.5, 7, 11, 18, 23, 29, 39, 50, 59, 72, 84, 100, 115, 130),
    *(150, 180, 200, 220, 250, 330, 410, 500, 620, 750, 900, 1050, 1200, 1350, 1550),
)


class Monster(NamedTuple):
    """As much of a stat block as the rule needs."""

    name: str  # empty if only a rating was given
    rating: Fraction
    scale: Literal["challenge", "Hit Dice", "level"] = "challenge"
    xp: int | None = None  # if it is stated

    @property
    def rated(self) -> str:
        """The rating in words, such as "challenge 1/4" or "8 Hit Dice"."""
        if self.scale == "Hit Dice":
            return f"{self.rating} Hit {'Dice' if self.rating > 1 else 'Die'}"
        return f"{self.scale} {self.rating}"


def _at(rating: Fraction, steps: Mapping[float, int]) -> int:
    return max(value for lowest, value in steps.items() if lowest <= max(float(rating), 0))


def _usual_xp(monster: Monster) -> int:
    if monster.scale == "Hit Dice":
        return max(round(10 * monster.rating**2), 5)
    if monster.rating < 1:
        return _at(monster.rating, _XP_UNDER_ONE)
    return round(100 * _HUNDREDS_OF_XP[min(int(monster.rating), len(_HUNDREDS_OF_XP)) - 1])


def champion_of(monster: Monster) -> Champion:
    if not -1 <= monster.rating <= MAX_RATING:
        raise WarCouncilError(f"The rule goes up to a rating of {MAX_RATING}, and this has {monster.rated}.")
    figures = {
        "name": monster.name[:_LONGEST_NAME].strip() or f"Champion ({monster.rated})",
        "attack_bonus": int(_ATTACK_PER_RATING * monster.rating) + _EDGE,
        "damage_dice": _at(monster.rating, _DICE_FROM),
        "lives": _at(monster.rating, _LIVES_FROM),
        "xp": _usual_xp(monster) if monster.xp is None else min(max(monster.xp, 0), _MOST_XP),
    }
    return validated(Champion, figures)
