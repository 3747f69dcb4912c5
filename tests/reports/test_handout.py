"""The players' handout, as a file and as a chat message."""

import re

import pytest
from bs4 import BeautifulSoup

import warcouncil as wc
from warcouncil.analysis import answers
from warcouncil.analysis.player.handout import handout_figures
from warcouncil.files.links.plan_line import plan_in_line
from warcouncil.reports.printed.chat_message import chat_message
from warcouncil.reports.printed.handout import handout_page, harvest_figures
from warcouncil.scenario.chart import ENGAGEMENTS
from warcouncil.scenario.plot.secrets import for_players

MIX = {"when_losing": "reserves"}
OPEN = wc.change(
    wc.BattleScenario(),
    name="The ford",
    briefing="Hold the ford.\n\n" + "Until dawn. " * 60 + "\nThen run.",
    rules={"turn_limit": 3},
    heroes=[
        wc.hero("Fighter", 1, name="Ann", group="Wall"),
        wc.hero("Cleric", 1, name="Bo", group="Wall"),
        wc.hero("Wizard", 1, name="Cy", tactics=MIX),
        wc.hero("Wizard", 1, name="Di", wounds=99),
    ],
)


def made(scenario, folder, **options):
    message = wc.handout(scenario, folder / "handout.html", **options)
    return (folder / "handout.html").read_text("utf-8"), message


def chat_length(message):
    return len(message.encode("utf-16-le")) // 2


def test_its_figures_are_those_of_the_players_screens():
    found = answers.handout_figures(OPEN, 7).work_out()
    assert found.by_level == [answers.four_levels(for_players(OPEN), hero, 7).work_out() for hero in range(4)]
    assert found.chances[0].value == wc.simulate(OPEN, seed=7).allies


def test_it_has_the_whole_briefing_and_a_line_on_every_card(tmp_path):
    html, message = made(OPEN, tmp_path)
    page = BeautifulSoup(html, "html.parser")
    assert page.select(".aloud")[-1].text == "Then run."
    assert not page.select("details")  # what is folded is not printed
    assert [len(page.select(f"{link['href']} .card")) for link in page.select("nav a")] == [4, 4, 5, 0]
    plans = [plan_in_line(line.text, [OPEN]) for line in page.select("#hero-2 code")]
    assert [(plan.hero, plan.tactics.engagement) for plan in plans[:4]] == [("Cy", level) for level in ENGAGEMENTS]
    assert plans[4].tactics == OPEN.heroes[2].tactics
    for card in page.select("#hero-0 .card"):
        assert f"- {card.select_one('.name').text}: {card.select_one('b').text.lower()}, about " in message
    assert plan_in_line(message.splitlines()[-1], [OPEN]).hero == "Ann"
    assert "**Cy**, if you accept all duels" in message
    assert message.count("- Your mix") == 1
    assert "Di" not in message.split()


def test_secrets_and_notes_change_not_a_byte(tmp_path):
    spy = wc.hero("Rogue", 9, name="Spy", secret=True)
    ambush = {"name": "Ambush", "secret": True, "when": {"turn": 2}, "enemy": {"roll": 9}}
    plot = wc.change(OPEN, notes="Vex lies.", heroes=[spy, *OPEN.heroes], events=[ambush])
    assert made(plot, tmp_path) == made(OPEN, tmp_path)
    series = wc.load("border-war")
    assert made(wc.change(series, notes="Vex lies."), tmp_path) == made(series, tmp_path)


def test_it_loads_nothing_and_users_text_stays_text(tmp_path):
    name = "<script>x</script><img src=//a.test> @everyone"
    html, message = made(wc.change(OPEN, name=name, briefing=name, heroes={"Ann": {"name": name}}), tmp_path)
    page = BeautifulSoup(html, "html.parser")
    assert page.h1.text == name
    assert not page.select("script, img, link, iframe, [src], a:not([href^='#'])")
    assert not re.search(r"url\(|@import", page.style.text)
    assert "@everyone" not in message


@pytest.mark.parametrize("letter", ["a", "🐉", '"', "*"])
@pytest.mark.parametrize("group", ["", "All"])
def test_the_largest_battle_keeps_to_both_limits(letter, group):
    heroes = [wc.hero("Cleric", 5, name=f"{letter * 78}{at:02}", group=group, tactics=MIX) for at in range(20)]
    army = {"name": letter * 80}
    scenario = wc.change(OPEN, name=letter * 80, briefing=letter * 4000, heroes=heroes, allies=army, enemy=army)
    found = handout_figures(wc.change(scenario, rules={"turn_limit": 1}), 20, 1)
    assert len(handout_page(found).encode()) < 300_000
    message = chat_message(found)
    assert chat_length(message) < 2000
    assert re.search(r"The handout has \d+ more", message)
    assert "(battle " in message


def test_a_large_party_all_fit_in_the_message_beside_the_start_of_the_briefing():
    heroes = [wc.hero("Fighter", 1, name=f"Hero number {at}") for at in range(20)]
    message = chat_message(handout_figures(wc.change(OPEN, heroes=heroes, rules={"turn_limit": 1}), 20, 1))
    assert chat_length(message) < 2000
    assert all(f"**{hero.name}**" in message for hero in heroes)
    assert "Hold the ford." in message


@pytest.mark.parametrize(("rollers", "clashes"), [(20, 30), (20, 3), (2, 30)])
def test_the_largest_series_keeps_to_both_limits(rollers, clashes):
    party = [{"name": '"' * 80, "level": 4}] * rollers
    fights = [{"name": '"' * 80, "foes": [{"level": 3}]}] * clashes
    found = harvest_figures(wc.change(wc.load("border-war"), heroes=party, blocks=party, clashes=fights))
    html = handout_page(found)
    assert len(html.encode()) < 300_000
    assert len(BeautifulSoup(html, "html.parser").select("section")) == 2 * rollers
    assert chat_length(chat_message(found)) < 2000


def test_with_nobody_to_choose_it_still_gives_the_odds(tmp_path):
    html, message = made(wc.BattleScenario(), tmp_path)
    assert "Allies 50.0%, Enemy 50.0%" in message
    assert "Who are you" not in html
    assert "How a clash works" in made(wc.change(wc.load("border-war"), heroes=[], blocks=[]), tmp_path)[0]


def test_it_is_not_written_over_a_scenario(tmp_path):
    wc.save(OPEN, tmp_path / "ford.toml")
    with pytest.raises(wc.WarCouncilError, match="looks like a scenario"):
        wc.handout(OPEN, tmp_path / "ford.toml")
    assert wc.load(tmp_path / "ford.toml") == OPEN
