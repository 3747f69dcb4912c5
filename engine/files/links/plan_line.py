"""The short line by which a player with only the handout sends a plan: "Maren: Reserves (battle 482913)".

It says how deep the hero goes, and leaves the rest of their tactics as they are. The number tells which battle it is
for. A line may be typed from paper or copied out of a chat, so only the hero and the engagement are needed.
"""

import re
import unicodedata
from collections import Counter
from collections.abc import Sequence
from itertools import product
from typing import NamedTuple
from zlib import crc32

from warcouncil.errors import WarCouncilError
from warcouncil.files.links.sent_plan import SentPlan, checksum_of
from warcouncil.files.links.tokens import as_json
from warcouncil.scenario.base import spoken
from warcouncil.scenario.battle import BattleScenario
from warcouncil.scenario.edits.groups import as_played
from warcouncil.scenario.heroes import Tactics
from warcouncil.text import quoted

_MOST_CHARACTERS = 4000  # of a pasted message that is searched for a line
_UNSEEN_OR_FORMATTING = re.compile("[\u200b-\u200f\u2060-\u2069\ufe0f\\\\*_~`|]")
_WORDS = {
    "heavily_engaged": r"heav(?:ily|y)(?:[ -]?engaged)?|engaged \(?heav(?:ily|y)",
    "disengaged": r"dis[ -]?engaged",
    "engaged": "engaged",
    "reserves": "reserves?",
}
_LEVEL = rf"({'|'.join(_WORDS.values())})\b"
_PLAN = re.compile(
    rf"(?<![^\W_]){_LEVEL}(?:\W+{_LEVEL} when winning)?(?:\W+{_LEVEL} when losing)?(?:\W*(?:battle\W*)?(\d{{6}})\b)?"
)
_DENIAL = re.compile(r"\b(?:not?|never)\b|n't\b")
_OTHER_ORDERS = re.compile(r"\b(?:duels?|gambits?|heroic chances?|no fights?|retire|(?:fall|pull) back)\b")
_SHORTEST_PART = 4  # letters in a word that may stand for a hero's whole name, which leaves out "the" and "of"


class _Reading(NamedTuple):
    """One way to read a message: as a plan for this hero of this battle."""

    scenario: BattleScenario
    hero: int
    plan: re.Match[str]
    name: str  # as the message gives it: the whole, or one word
    between: str  # the text from the name to the plan

    @property
    def is_beside(self) -> bool:
        return not re.search(r"\w", self.between)


def battle_number(scenario: BattleScenario) -> str:
    """Six digits. The first three come from the names of the battle and its armies, so they outlast most edits."""
    names = as_json([scenario.name, scenario.allies.name, scenario.enemy.name])
    return f"{crc32(names) % 900 + 100}{checksum_of(scenario) % 1000:03}"


def plan_line(hero: str, plan: Tactics, number: str) -> str:
    """The line that sends this plan's engagements, for the battle of this `battle_number`."""
    words = [spoken(plan.engagement)]
    for tide, level in (("winning", plan.when_winning), ("losing", plan.when_losing)):
        if level:
            words.append(f"{spoken(level)} when {tide}")
    return f"{hero}: {', '.join(words)} (battle {number})"


def has_plan_line(message: str) -> bool:
    return len(message) <= _MOST_CHARACTERS and _PLAN.search(_simplified(message)) is not None


def names_hero(message: str, hero: str) -> bool:
    text = _simplified(message)
    return any(name in text for name in (_simplified(hero), *_parts(hero)))


def plan_in_line(message: str, own: Sequence[BattleScenario], bundled: Sequence[BattleScenario] = ()) -> SentPlan:
    """The plan in a message, for the battle that it fits best. Of equals, that is the first of the GM's `own`.

    A `bundled` battle is taken only if the line has its very number.
    """
    text = _simplified(message)
    plans = list(_PLAN.finditer(text))
    if sum(bool(plan[4]) for plan in plans) > 1:
        raise WarCouncilError("This holds more than one player's line. Paste one at a time.")
    plans = [plan for plan in plans if plan[4]] or plans
    number = next((plan[4] for plan in plans), None)
    scenarios = [*own, *(each for each in bundled if number and battle_number(each) == number)]
    readings = [reading for scenario in scenarios for reading in _readings(text, plans, scenario)]
    if not readings:
        raise WarCouncilError(
            f"{quoted(message.strip())} looks like a player's plan, but names no hero of a battle in My battles. "
            "Check the name, or open the battle here and paste the line again."
        )

    def fit(reading: _Reading) -> tuple[int, ...]:
        own_number = battle_number(reading.scenario) if number else ""
        name = reading.scenario.heroes[reading.hero].name
        same_names = own_number[:3] == (number or "")[:3]
        return reading.is_beside, own_number == number, same_names, len(reading.name), name in message

    best = max(readings, key=fit)
    beside = {each.plan.start() for each in readings if each.is_beside and each.scenario is best.scenario}
    if len(beside) > 1 or (not best.is_beside and len(plans) > 1):
        raise WarCouncilError("This holds more than one plan. Paste one line at a time, like “Maren: Engaged”.")
    if _DENIAL.search(best.between):
        raise WarCouncilError(
            "This seems to say where a hero will not be. Give where they will, like “Maren: Engaged”."
        )
    if order := _OTHER_ORDERS.search(best.between + text[best.plan.end() :]):
        raise WarCouncilError(
            f"This speaks of {quoted(order[0])}, but a line sets only how deep a hero goes. "
            "Paste it without that part, and set the rest of their tactics on Heroes."
        )
    return _sent_plan(best)


def _readings(text: str, plans: Sequence[re.Match[str]], scenario: BattleScenario) -> list[_Reading]:
    """Each hero who is named before a plan: in full, or right beside it by a word that is in no other's name."""
    found = []
    heroes_with = Counter(part for hero in scenario.heroes for part in _parts(hero.name))
    for (place, hero), plan in product(enumerate(scenario.heroes), plans):
        whole = _simplified(hero.name)
        for name in {whole, *(part for part in _parts(hero.name) if heroes_with[part] == 1)}:
            if last := re.match(rf".*(?<![^\W_]){re.escape(name)}(?![^\W_])(.*)", text[: plan.start()]):
                reading = _Reading(scenario, place, plan, name, last[1])
                if name == whole or reading.is_beside:
                    found.append(reading)
    return found


def _parts(name: str) -> set[str]:
    return {word for word in _simplified(name).split() if len(word) >= _SHORTEST_PART}


def _sent_plan(reading: _Reading) -> SentPlan:
    *words, number = reading.plan.groups()
    levels = [word and next(level for level in _WORDS if re.fullmatch(_WORDS[level], word)) for word in words]
    engagements = dict(zip(("engagement", "when_winning", "when_losing"), levels, strict=True))
    tactics = as_played(reading.scenario).heroes[reading.hero].tactics.model_copy(update=engagements)
    plan = SentPlan.of(reading.scenario, reading.hero, tactics)
    if number in (None, battle_number(reading.scenario)):
        return plan
    return plan.model_copy(update={"checksum": int(number)})  # any other checksum marks it as for another version


def _simplified(text: str) -> str:
    """The text without the case, spacing, curly quotes and formatting that a chat or a typist may change."""
    bare = _UNSEEN_OR_FORMATTING.sub("", unicodedata.normalize("NFKC", text).casefold())
    return " ".join(bare.translate(str.maketrans("\u2018’“”", "''\"\"")).split())
