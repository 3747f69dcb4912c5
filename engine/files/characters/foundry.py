"""An actor that Foundry VTT's dnd5e system exported. It stores what a sheet is worked out from, and few totals."""

from collections import Counter

from warcouncil.files.characters.character import Character, ClassTaken, modifier
from warcouncil.files.characters.fifth_edition import Caster, pact_slots, slots_of
from warcouncil.files.json_files import Node

_ADD, _UPGRADE, _OVERRIDE = 2, 4, 5  # the modes of an effect's change
_DIVISORS = {"full": 1, "half": 2, "artificer": 2, "third": 3}
_UNARMOURED = {  # each way to reckon armour class without armour: its base, and the abilities that add to it
    "default": (10, ("dex",)),
    "mage": (13, ("dex",)),
    "draconic": (13, ("dex",)),
    "unarmoredBarb": (10, ("dex", "con")),
    "unarmoredMonk": (10, ("dex", "wis")),
    "unarmoredBard": (10, ("dex", "cha")),
}


def system_of(document: Node) -> Node:
    """The game's own part of an actor or an item. Before Foundry 10 it was called "data"."""
    return document["system"] or document["data"]


def items_of(actor: Node, *kinds: str) -> list[Node]:
    return [item for item in actor["items"] if item["type"].text in kinds]


def _is_in_use(item: Node) -> bool:
    system = system_of(item)
    awaits_attunement = system["attunement"].value in (1, "required") and not system["attuned"]
    return system["equipped"].value is not False and not awaits_attunement


class _Sheet:
    """An actor's stored values, with the plain changes that its lasting effects make."""

    def __init__(self, actor: Node) -> None:
        self.system = system_of(actor)
        carried = [effect for item in actor["items"] if _is_in_use(item) for effect in item["effects"]]
        effects = [*actor["effects"], *(effect for effect in carried if effect["transfer"])]
        # An older actor has a copy of each effect that its items give.
        by_name = {effect["name"].text or effect["label"].text: effect for effect in reversed(effects)}
        is_brief = ("duration.seconds", "duration.rounds", "duration.turns")
        lasting = [each for each in by_name.values() if not any(each[key] for key in ("disabled", *is_brief))]
        self._changes: dict[str, list[Node]] = {}
        for change in (change for effect in lasting for change in effect["changes"]):
            self._changes.setdefault(change["key"].text.partition(".")[2], []).append(change)
        self._numbers: dict[str, int] = {}

    def word(self, path: str) -> str:
        return [self.system[path], *(change["value"] for change in self._changes.get(path, ()))][-1].text

    def number(self, path: str, default: int = 0) -> int:
        if path not in self._numbers:
            value = self.system[path].number or default
            for change in self._changes.get(path, ()):
                if (figure := change["value"].figure) is not None:
                    results = {_ADD: value + figure, _UPGRADE: max(value, figure), _OVERRIDE: figure}
                    value = results.get(change["mode"].number, value)
            self._numbers[path] = value
        return self._numbers[path]

    def has_a_formula(self, *paths: str) -> bool:
        """Whether any of these values rests on more than a plain number."""
        given = [self.system[path] for path in paths]
        given += [change["value"] for path in paths for change in self._changes.get(path, ())]
        return any(each.text and each.figure is None for each in given)

    def modifier(self, ability: str) -> int:
        return modifier(self.number(f"abilities.{ability}.value", 10))


def dnd5e_character(actor: Node) -> Character:
    sheet = _Sheet(actor)
    classes = [ClassTaken(item["name"].text, system_of(item)["levels"].number) for item in items_of(actor, "class")]
    character = Character(actor["name"].text, classes, hit_points_now=sheet.system["attributes.hp.value"].figure)
    character.armor_class = _armor_class(actor, sheet)
    character.hit_points = sheet.system["attributes.hp.max"].figure or _hit_points(actor, sheet, character.level)
    if sheet.has_a_formula("attributes.ac.bonus"):
        character.rough.add("armor_class")
    if sheet.has_a_formula("attributes.hp.bonuses.level", "attributes.hp.bonuses.overall"):
        character.rough.add("hit_points")
    if (character.hit_points_now or 0) > (character.hit_points or 0):
        character.hit_points = character.hit_points_now
        character.rough.add("hit_points")
    character.slots, character.spent = _slots(actor, sheet.system["spells"])
    return character


def _hit_points(actor: Node, sheet: _Sheet, level: int) -> int | None:
    """The sum of what was taken or rolled at each level, or None if the file does not have every level's."""
    gains = []
    for system in map(system_of, items_of(actor, "class")):
        die = Node((system["hd.denomination"] or system["hitDice"]).text.removeprefix("d")).number
        steps = [step for step in system["advancement"] if step["type"].text == "HitPoints"]
        for taken in (each for step in steps for each in step["value"]):
            gains.append({"max": die, "avg": die // 2 + 1}.get(taken.text, taken.number))
    if not gains or len(gains) != level:
        return None
    bonus = level * sheet.number("attributes.hp.bonuses.level") + sheet.number("attributes.hp.bonuses.overall")
    return sum(max(gain + sheet.modifier("con"), 1) for gain in gains) + bonus


def _armor_class(actor: Node, sheet: _Sheet) -> int | None:
    calculation = sheet.word("attributes.ac.calc") or "default"
    if calculation == "flat":
        return sheet.number("attributes.ac.flat") or None
    body, shield = [], 0
    for system in map(system_of, items_of(actor, "equipment")):
        kind, armor = (system["type.value"] or system["armor.type"]).text, system["armor"]
        worth = armor["value"].number + armor["magicalBonus"].number
        if system["equipped"] and kind == "shield":
            shield = max(shield, worth)
        elif system["equipped"] and kind in ("light", "medium", "heavy"):
            dexterity, most = sheet.modifier("dex"), armor["dex"].figure
            body.append(worth + (0 if kind == "heavy" else dexterity if most is None else min(dexterity, most)))
    if calculation == "default" and body:
        base = max(body)
    elif calculation == "natural":
        base = sheet.number("attributes.ac.flat", 10)
    elif calculation in _UNARMOURED:
        start, abilities = _UNARMOURED[calculation]
        base = start + sum(map(sheet.modifier, abilities))
    else:
        return None
    return base + shield + sheet.number("attributes.ac.bonus")


def _slots(actor: Node, spells: Node) -> tuple[Counter[int], Counter[int]]:
    """The character's slots, and those that are spent."""
    by_subclass = {
        system["classIdentifier"].text: system["spellcasting.progression"].text
        for system in map(system_of, items_of(actor, "subclass"))
        if system["spellcasting.progression"].text not in ("", "none")
    }
    casters, pact_level = [], 0
    for item in items_of(actor, "class"):
        system = system_of(item)
        identifier = system["identifier"].text or item["name"].text.lower()
        progression = by_subclass.get(identifier, system["spellcasting.progression"].text)
        if progression in _DIVISORS:
            casters.append(Caster(system["levels"].number, _DIVISORS[progression], progression == "artificer"))
        elif progression == "pact":
            pact_level += system["levels"].number
    usual = slots_of(casters)
    pools = [(spells[f"spell{level}"], level, usual[level]) for level in range(1, 10)]
    if pact_level > 0:
        pools.append((spells["pact"], *pact_slots(pact_level)))
    slots, spent = Counter[int](), Counter[int]()
    for pool, level, count in pools:
        most = count if pool["override"].figure is None else pool["override"].number
        slots[level] += most
        spent[level] += 0 if pool["value"].figure is None else max(most - pool["value"].number, 0)
    return slots, spent
