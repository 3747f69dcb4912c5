"""A character from D&D Beyond. The file has base figures and lists of modifiers, and no totals."""

from collections import Counter

from warcouncil.files.characters.character import Character, ClassTaken, modifier
from warcouncil.files.characters.fifth_edition import Caster, pact_slots, slots_of
from warcouncil.files.json_files import Node

_ABILITIES = ("strength", "dexterity", "constitution", "intelligence", "wisdom", "charisma")  # by id, from 1
_DEXTERITY, _CONSTITUTION = 2, 3
_LIGHT, _MEDIUM, _HEAVY, _SHIELD = 1, 2, 3, 4
_OVERRIDDEN_ARMOR, _ADDED_ARMOR = 1, (2, 3)  # the kinds of figure that a player can type in
_ROUNDS_UP = 2


class _Sheet:
    """The modifiers that count, and the ability scores with them."""

    def __init__(self, data: Node) -> None:
        self.data, self.equipped = data, [item for item in data["inventory"] if item["equipped"]]
        in_use = [item for item in self.equipped if item["isAttuned"] or not item["definition.canAttune"]]
        ids = {item["definition.id"].text for item in in_use}
        self._modifiers = [
            each
            for source, modifiers in data["modifiers"].items()
            for each in modifiers
            if source != "item" or each["componentId"].text in ids
        ]
        self.abilities = {id_: modifier(self._score(id_, name)) for id_, name in enumerate(_ABILITIES, 1)}

    def modifiers(self, kind: str, of: str) -> list[Node]:
        return [each for each in self._modifiers if (each["type"].text, each["subType"].text) == (kind, of)]

    def bonus(self, to: str) -> int:
        return sum(each["value"].number for each in self.modifiers("bonus", to))

    def _score(self, id_: int, name: str) -> int:
        base, extra, override = (
            sum(stat["value"].number for stat in self.data[key] if stat["id"].number == id_)
            for key in ("stats", "bonusStats", "overrideStats")
        )
        set_by_items = [each["value"].number for each in self.modifiers("set", f"{name}-score")]
        return override or max([(base or 10) + extra + self.bonus(f"{name}-score"), *set_by_items])


def dndbeyond_character(data: Node) -> Character:
    sheet = _Sheet(data)
    classes = [ClassTaken(each["definition.name"].text, each["level"].number) for each in data["classes"]]
    character = Character(data["name"].text, classes, _armor_class(sheet))
    character.hit_points = data["overrideHitPoints"].number or _hit_points(sheet, character.level)
    character.hit_points_now = character.hit_points - data["removedHitPoints"].number
    character.slots = _slots(data)
    for pool in (*data["spellSlots"], *data["pactMagic"]):
        character.spent[pool["level"].number] += pool["used"].number
    return character


def _hit_points(sheet: _Sheet, level: int) -> int:
    data = sheet.data
    # A class's feature adds hit points only for the levels in that class.
    features = [(feature, each) for each in data["classes"] for feature in each["classFeatures"]]
    levels = {feature["definition.id"].text: each["level"].number for feature, each in features}
    by_level = sheet.modifiers("bonus", "hit-points-per-level")
    extra = sum(each["value"].number * levels.get(each["componentId"].text, level) for each in by_level)
    return data["baseHitPoints"].number + data["bonusHitPoints"].number + sheet.abilities[_CONSTITUTION] * level + extra


def _armor_class(sheet: _Sheet) -> int:
    typed = {each["typeId"].number: each["value"].number for each in sheet.data["characterValues"]}
    if typed.get(_OVERRIDDEN_ARMOR):
        return typed[_OVERRIDDEN_ARMOR]
    dexterity = sheet.abilities[_DEXTERITY]
    with_dexterity = {_LIGHT: dexterity, _MEDIUM: min(dexterity, 2), _HEAVY: 0}
    worn = [(item["definition.armorTypeId"].number, item["definition.armorClass"].number) for item in sheet.equipped]
    shield = max((worth for kind, worth in worn if kind == _SHIELD), default=0)
    if body := [worth + with_dexterity[kind] for kind, worth in worn if kind in with_dexterity]:
        base = max(body) + sheet.bonus("armored-armor-class")
    else:
        defences = sheet.modifiers("set", "unarmored-armor-class")
        extras = [each["value"].number + sheet.abilities.get(each["statId"].number, 0) for each in defences]
        natural = 0 if sheet.modifiers("ignore", "unarmored-dex-ac-bonus") else dexterity
        base = 10 + natural + max([0, *extras]) + sheet.bonus("unarmored-armor-class")
    return base + shield + sheet.bonus("armor-class") + sum(typed.get(kind, 0) for kind in _ADDED_ARMOR)


def _slots(data: Node) -> Counter[int]:
    """Every class has a table of slots, even one that casts nothing."""
    slots, casters = Counter[int](), []
    for each in data["classes"]:
        if each["definition.name"].text == "Warlock":
            level, count = pact_slots(each["level"].number)
            slots[level] += count
        elif each["definition.canCastSpells"] or each["subclassDefinition.canCastSpells"]:
            casters.append((each["level"].number, each["definition.spellRules"]))
    if len(casters) == 1:
        level, rules = casters[0]
        if row := dict(enumerate(rules["levelSpellSlots"])).get(level):
            return slots + Counter({slot: count.number for slot, count in enumerate(row, 1)})
    return slots + slots_of([_caster(level, rules) for level, rules in casters])


def _caster(level: int, rules: Node) -> Caster:
    divisor = max(rules["multiClassSpellSlotDivisor"].number, 1)
    return Caster(level, divisor, rules["multiClassSpellSlotRounding"].number == _ROUNDS_UP)
