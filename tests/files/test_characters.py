"""Characters from other programs. The samples are invented, and have only the keys that are read."""

import json
from collections import Counter

import pytest
from hypothesis import given, settings

import warcouncil as wc
from tests.files.test_strangers_input import altered
from tests.samples import battle, hero
from warcouncil.cli.options import load
from warcouncil.files.characters.fifth_edition import Caster, slots_of
from warcouncil.files.parties import open_party
from warcouncil.scenario.data import to_toml


def foundry(name="Wren", job="Druid", level=5, *, ac=None, hp=None, items=(), effects=(), progression="full"):
    gains = {"1": "max", **{str(each): "avg" for each in range(2, level + 1)}}
    taken = {"levels": level, "hd": {"denomination": "d8"}, "spellcasting": {"progression": progression}}
    return {
        "name": name,
        "type": "character",
        "system": {
            "abilities": {"dex": {"value": 16}, "con": {"value": 12}, "wis": {"value": 18}},
            "attributes": {"ac": ac or {"calc": "default"}, "hp": hp or {"value": 30, "max": None}},
            "spells": {"spell1": {"value": 1}, "spell2": {"value": 3}, "spell3": {"value": 2}, "pact": {"value": 1}},
        },
        "items": [
            {"name": job, "type": "class", "system": taken | {"advancement": [{"type": "HitPoints", "value": gains}]}},
            *items,
        ],
        "effects": list(effects),
    }


def worn(kind, value, equipped=True, **armor):
    system = {"equipped": equipped, "type": {"value": kind}, "armor": {"value": value, **armor}}
    return {"type": "equipment", "system": system}


def effect(key, value, **more):
    return {"name": key, "changes": [{"key": f"system.{key}", "mode": 2, "value": value}], **more}


def beyond(job="Paladin", level=6, **more):
    rules = {"levelSpellSlots": [[0]] * level + [[4, 2, 0]], "multiClassSpellSlotDivisor": 2}
    definition = {"name": job, "canCastSpells": job == "Paladin", "spellRules": rules}
    data = {
        "name": " Osric ",
        "baseHitPoints": 40,
        "removedHitPoints": 5,
        "stats": [{"id": 2, "value": 14}, {"id": 3, "value": 15}],
        "modifiers": {"feat": [{"type": "bonus", "subType": "constitution-score", "value": 1}]},
        "classes": [{"level": level, "definition": definition}],
        "spellSlots": [{"level": 2, "used": 1}],
        "inventory": [{"equipped": True, "definition": {"id": 1, "armorClass": 15, "armorTypeId": 2}}],
    }
    return {"success": True, "data": data | more}


PATHBUILDER = {
    "build": {
        "name": "Sefa",
        "class": "Oracle",
        "level": 4,
        "abilities": {"con": 14},
        "attributes": {"ancestryhp": 6, "classhp": 8, "bonushp": 2, "bonushpPerLevel": 1},
        "acTotal": {"acTotal": 20},
        "spellCasters": [{"perDay": [5, 3, 3]}, {"innate": True, "perDay": [1, 1]}],
    }
}
SPELLS = {"prepared": {"value": "prepared"}, "slots": {"slot1": {"max": 2, "prepared": [{"expended": True}, {}]}}}
PF2E = {
    "name": "Yara",
    "type": "character",
    "system": {"attributes": {"hp": {"value": 9}}, "details": {"level": {"value": 2}}},
    "items": [
        {"name": "Witch", "type": "class", "system": {"hp": 6}},
        {"type": "ancestry", "system": {"hp": 8}},
        {"type": "spellcastingEntry", "system": SPELLS},
    ],
}
BLOCK = {"Name": "Dob", "Type": "Gnome Bard", "Challenge": "3", "HP": {"Value": 21}, "AC": {"Value": 14}}
STORED = {"Name": "Dob", "CurrentHP": 17, "StatBlock": BLOCK}


def read(data, party=(), armor="ascending"):
    return open_party(json.dumps(data).encode()).read(party, armor)


def figures(found):
    return found.character_class, found.level, found.attack_bonus, found.armor_class, found.hit_points, found.wounds


@pytest.mark.parametrize(
    ("data", "expected", "healing", "slots", "spent", "estimated"),
    [
        (foundry(), ("Druid", 5, 3, 13, 33, 3), 20, {1: 4, 2: 3, 3: 2}, (1, 1, 1), []),
        (foundry(job="Warlock", progression="pact"), ("Warlock", 5, 3, 13, 33, 3), 0, {3: 2}, (3,), []),
        (beyond(), ("Paladin", 6, 6, 17, 58, 5), 18, {1: 4, 2: 2}, (2,), []),
        (beyond("Rogue"), ("Rogue", 6, 4, 17, 58, 5), 0, {}, (), []),
        (beyond("Blood Hunter"), ("Blood Hunter", 6, 4, 17, 58, 5), 0, {}, (), ["attack_bonus"]),
        (PATHBUILDER, ("Oracle", 4, 3, 20, 52, 0), 24, {1: 3, 2: 3}, (), []),
        (PF2E, ("Witch", 2, 1, 17, 22, 13), 0, {1: 2}, (1,), ["armor_class", "hit_points"]),
        ({"PersistentCharacters.x": STORED}, ("Bard", 3, 2, 14, 21, 4), 9, {1: 2, 2: 2}, (), ["spell_slots"]),
        (
            {"ImprovedInitiative.PersistentCharacters.x": json.dumps(STORED), "Creatures.y": BLOCK},
            *(("Bard", 3, 2, 14, 21, 4), 9, {1: 2, 2: 2}, (), ["spell_slots"]),
        ),
        (
            [BLOCK | {"Player": "player", "Challenge": "Fighter 2 / Rogue 4"}, BLOCK],
            *(("Fighter 2 / Rogue 4", 6, 5, 14, 21, 0), 0, {}, (), []),
        ),
    ],
)
def test_each_programs_character_becomes_a_hero(data, expected, healing, slots, spent, estimated):
    reading = read(data)
    [found] = reading.heroes
    assert (figures(found), found.healing) == (expected, healing)
    assert (Counter(found.spell_slots), found.spent_slots) == (slots, spent)
    assert sorted(key for _, key in reading.estimated) == estimated
    assert any(note.startswith("Estimated") for note in reading.notes) == bool(estimated)


RING = {"type": "equipment", "effects": [effect("attributes.ac.bonus", "+1", transfer=True)]}


@pytest.mark.parametrize(
    ("keys", "armor_class"),
    [
        ({"items": [worn("medium", 14, dex=2), worn("shield", 2), worn("heavy", 18, equipped=False)]}, 18),
        ({"items": [worn("heavy", 16, magicalBonus=1)]}, 17),
        ({"items": [worn("light", 12)]}, 15),
        ({"ac": {"calc": "unarmoredMonk"}}, 17),
        ({"ac": {"calc": "flat", "flat": 19}, "items": [worn("shield", 2)]}, 19),
        ({"items": [RING | {"system": {"equipped": True}}], "effects": RING["effects"]}, 14),
        ({"items": [RING | {"system": {"equipped": True, "attunement": "required"}}]}, 13),
        ({"effects": [effect("attributes.ac.bonus", "5", duration={"rounds": 1})]}, 13),
    ],
)
def test_foundrys_armour_class_is_a_sum_of_what_is_worn(keys, armor_class):
    assert read(foundry(**keys)).heroes[0].armor_class == armor_class


def test_foundrys_hit_points_take_a_stated_maximum_or_a_plain_bonus():
    assert read(foundry(hp={"value": 40, "max": 44})).heroes[0].hit_points == 44
    assert read(foundry(effects=[effect("attributes.hp.bonuses.level", "2")])).heroes[0].hit_points == 43
    assert read(foundry(ac={"calc": "custom"})).estimated == {("Wren", "armor_class")}


def test_dndbeyond_counts_only_the_items_in_use():
    ring = {"type": "bonus", "subType": "armor-class", "value": 1, "componentId": 7}
    defence = {"type": "set", "subType": "unarmored-armor-class", "statId": 3}
    tough = {"type": "bonus", "subType": "hit-points-per-level", "value": 2}
    for is_attuned in (False, True):
        inventory = [{"equipped": True, "isAttuned": is_attuned, "definition": {"id": 7, "canAttune": True}}]
        modifiers = {"item": [ring], "class": [defence], "feat": [tough]}
        [osric] = read(beyond("Barbarian", inventory=inventory, modifiers=modifiers)).heroes
        assert (osric.name, osric.armor_class, osric.hit_points) == ("Osric", 14 + is_attuned, 64)


@pytest.mark.parametrize(
    ("casters", "counts"),
    [
        ([Caster(20, 1)], [4, 3, 3, 3, 3, 2, 2, 1, 1]),
        ([Caster(13, 1)], [4, 3, 3, 3, 2, 1, 1]),
        ([Caster(1, 2)], []),
        ([Caster(5, 2)], [4, 2]),
        ([Caster(5, 2), Caster(1, 1)], [4, 2]),
        ([Caster(7, 3)], [4, 2]),
    ],
)
def test_slots_by_caster_level(casters, counts):
    assert slots_of(casters) == dict(enumerate(counts, 1))


def test_a_hero_who_comes_again_keeps_what_the_gm_set():
    yara = hero("YARA", level=2, armor_class=19, hit_points=24, healing=5, group="Coven")
    reading = read(PF2E, battle(heroes=[yara]).heroes)
    [found] = reading.heroes
    assert (found.armor_class, found.wounds, found.healing, found.group) == (19, 15, 5, "Coven")
    assert (found.name, reading.estimated) == ("YARA", set())


@pytest.mark.parametrize(
    ("content", "message"),
    [
        ('{"spells": []}', "This is JSON, but not a character from Foundry"),
        ('{"name": "Ogre", "cr": 2}', "a monster's stat block"),
        ('{"success": false}', "make the character public"),
        (json.dumps(PF2E)[:-9], "damaged or cut short at line 1"),
        ('{"a":' * 101 + "1" + "}" * 101, "limit of 100 levels"),
        ("[" * 100_000, "limit of 100 levels"),
        ('{"a": "' + "x" * 8 * 1024 * 1024, "limit of 8,192 KB"),
        (json.dumps({"items": [0] * 500_000}), "limit of 500,000 values"),
        (json.dumps([{}] * 5001), "lists over 5,000 things"),
        (json.dumps([PATHBUILDER] * 21), "21 characters"),
        (json.dumps(beyond(baseHitPoints=9000)), '"Osric": Hit points: .*2,000'),
        (json.dumps(foundry(level=99)), '"Wren": Level'),
    ],
    ids=lambda each: each[:20],
)
def test_what_cannot_be_read_is_refused_with_its_cause(content, message):
    with pytest.raises(wc.WarCouncilError, match=message):
        open_party(content).read((), "ascending")


@settings(max_examples=300)
@given(altered(foundry(items=[worn("light", 11), RING]), beyond(), PATHBUILDER, PF2E, STORED))
def test_a_changed_file_is_read_or_explained(data):
    try:
        reading = read(data)
    except wc.WarCouncilError:
        return
    assert reading.put_into(battle()).heroes == reading.heroes


def test_python_and_the_command_take_several_files_of_any_kind(tmp_path, capsys):
    sheet, wren, scenario = tmp_path / "old.csv", tmp_path / "wren.json", tmp_path / "field.toml"
    sheet.write_text("Name,THAC0,AC,HP\nWren,19,2,7")
    wren.write_text(json.dumps(foundry() | {"padding": "x" * 500_000}, indent=2), "utf-16")
    scenario.write_text(to_toml(battle()))
    party = wc.party(sheet, wren)
    assert [(each.name, each.armor_class) for each in party] == [("Wren", 17), ("Wren 2", 13)]
    assert wc.change(battle(), heroes=party).heroes == load(str(scenario), party=[sheet, wren]).heroes
    assert capsys.readouterr().err.splitlines() == party.notes
    assert [wc.party(sheet, descending=way)[0].armor_class for way in (False, True)] == [17, 2]
    assert wc.party(wren, descending=True)[0].armor_class == 6
