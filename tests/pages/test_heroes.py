"""The Heroes page. What is done in its grids is in the browser's tests."""

import warcouncil as wc
from tests.samples import PARTY, battle, hero
from warcouncil.analysis.player.plans import current_plan
from warcouncil.scenario.hero_fields import LAYOUTS


def test_a_party_is_made_from_presets_and_edited_on_its_cards(app):
    app.open("heroes", battle()).sees("No heroes yet")
    app.choose("Class", "Druid")
    app.type("New hero's name", "Odo")
    app.press("Add hero")
    app.press("Add hero")
    app.press("Keep Odo secret")
    app.tick("Heavy")
    app.press("Edit Odo")
    app.type("Group", "Pair")
    app.choose("When losing", "Reserves")
    app.press("Edit Druid")
    app.type("Group", "PAIR")
    app.sees("Druid fights by the tactics of Pair")
    assert "When losing" not in [box.label for box in app.app.selectbox]
    odo, druid = app.scenario.heroes
    assert (odo.secret, odo.tactics.engagement, odo.tactics.when_losing) == (True, "heavily_engaged", "reserves")
    assert druid.group == "Pair"


def test_a_sheet_keeps_the_scenario_whole(app):
    before = battle(
        heroes=[hero("Ada", hit_points=30, wounds=25, tactics={"engagement": "reserves"}), hero("Bea"), hero("Cy")],
        events=[{"name": "Dismay", "when": {"hero_down": "Bea"}, "allies": {"roll": -1}}],
    )
    app.open("heroes", before).tab("In a grid")
    app.paste(0, 0, "Name\tClass\tLevel\tAC\tHP\tSlots\tGold\nAda\tTinker\t5\t3\t31\t4/3\t9")
    app.choose('Which class is "Tinker" most like?', "Cleric")
    for shown in ("4 × 1st, 3 × 2nd", '"Gold" was not used', "will leave the battle: Bea and Cy", "it is on hold"):
        app.sees(shown)
    app.tick("Each slot's level: 4/3 is two slots")
    assert app.scenario == before
    app.press("Use this party")
    (ada,) = app.scenario.heroes
    assert (ada.attack_bonus, ada.spell_slots, ada.tactics.engagement, ada.wounds) == (3, (4, 3), "reserves", 25)
    assert (app.scenario.rules.armor, app.scenario.events[0].when.hero_down) == ("descending", None)

    app.tab("Your own sheet")
    app.upload("party.txt", "Name\tAttack\tAC\tHP\nZoë\t3\t5\t30\n".encode("utf-16"))
    app.tick("Keep the heroes who are not listed here")
    app.press("Use this party")
    assert (app.scenario.heroes[0].name, app.scenario.heroes[1:]) == ("Zoë", (ada,))


def test_a_party_comes_rested_from_another_of_my_battles(app):
    earlier = wc.change(PARTY, name="The ford", rules={"armor": "descending"})
    app.open("armies", wc.change(earlier, heroes={"Pip": {"wounds": 5}})).slide("Magic", 1)
    app.open("heroes", battle(name="The pass"))
    app.press("Bring them")
    brought = app.scenario
    assert (brought.name, brought.heroes, brought.rules.armor) == ("The pass", PARTY.heroes, "descending")


WALL = battle(
    heroes=[
        hero("Ada", tactics={"engagement": "heavily_engaged", "retire_below": 10}),
        hero("Bea", group="Wall", tactics={"engagement": "disengaged", "fights": "refuse", "retire_below": 20}),
        hero("Cy", group="Wall"),
    ]
)


def test_a_group_keeps_its_tactics_whoever_joins_or_leaves(app):
    def plan(name):
        found = current_plan(app.scenario, app.scenario.hero_index(name))
        return found.engagement, found.fights, found.retire_below

    app.open("heroes", WALL).press("Edit Ada")
    app.type("Group", "wall")
    assert (plan("Ada"), plan("Cy")) == (("disengaged", "refuse", 10), ("disengaged", "refuse", 0))
    app.sees("Ada now fights by the tactics of Wall")
    app.type("Group", "")
    assert (plan("Ada"), plan("Cy")) == (("heavily_engaged", "accept", 10), ("disengaged", "refuse", 0))

    app.open("heroes", WALL).press("Edit Bea")
    app.press("Remove this hero")
    assert plan("Cy") == ("disengaged", "refuse", 0)

    app.open("heroes", WALL).tab("In a grid")
    app.paste(0, [key for key, layout in LAYOUTS.items() if layout.width].index("group"), "Wall")
    assert plan("Ada") == ("disengaged", "refuse", 10)
    app.sees("Ada now fights by the tactics of Wall")


def test_a_groups_tactics_are_seen_and_chosen_on_its_own_line(app):
    app.open("heroes", WALL).sees("refuse FIGHTs")
    app.press("Edit the tactics of Wall")
    app.choose("When losing", "Reserves")
    assert current_plan(app.scenario, 2).when_losing == "reserves"
    app.sees("Reserves when losing", within="party-line-group-1")


def test_a_group_shows_what_it_costs_and_can_fight_side_by_side_instead(app):
    heroes = [
        hero(name, group="Wall", tactics={"engagement": "heavily_engaged"} if name == "Ada" else {})
        for name in ("Ada", "Bo", "Cy")
    ]
    grouped = battle(heroes=heroes, rules={"deeds": 3, "turn_limit": 4})
    app.open("heroes", grouped).settle().sees("side by side without being a group")
    shown = [cell.split()[0] for cell in app.select("tbody td:last-child", "group-cost-0")]
    app.tab("In a grid").settle().sees("What Wall costs")
    apart = app.press("Fight side by side instead").scenario
    assert {(each.group, each.tactics.engagement) for each in apart.heroes} == {("", "heavily_engaged")}
    xp = [sum(each["mean_xp"] for each in wc.simulate(scenario).heroes) / 3 for scenario in (grouped, apart)]
    assert (shown, xp[0] < xp[1] / 2) == ([f"{each:,.0f}" for each in xp], True)
