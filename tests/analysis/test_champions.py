"""A batch's figures for each champion, against the same battles told one by one."""

from collections import Counter

from tests.samples import battle, hero
from warcouncil.analysis.batch.summary import summarise
from warcouncil.rules.battle.events import DrivenOff, Fought, Hurt
from warcouncil.rules.battle.record import tell

BATTLES = 150
FIELD = battle(
    chart="heroic",
    heroes=[
        hero("Ada", hit_points=25),
        hero("Bo", hit_points=20, group="Pair"),
        hero("Cy", group="Pair"),
        hero("Turncoat", hit_points=20, side="enemy"),
    ],
    allies={"champions": [{"name": "Warden", "attack_bonus": 3}]},
    enemy={"champions": [{"name": "Hag", "attack_bonus": 1, "lives": 2}, {"name": "Ogre", "attack_bonus": 4}]},
)


def what_happened(number):
    found, foe, wins = set(), "", Counter()
    for event in tell(FIELD, 1, number).events:
        if isinstance(event, Fought):
            foe = event.foe
            found.add((foe, "met"))
            wins[foe] += event.won
        elif isinstance(event, DrivenOff):
            wins[event.foe] -= 1
        elif not isinstance(event, Hurt):
            foe = ""
        elif not event.left:
            found |= {(foe, "puts_down"), (foe, FIELD.heroes[event.hero].name)}
    return found | {(name, "beaten") for name in +wins}


def test_a_batch_counts_what_its_battles_tell():
    told = Counter(each for number in range(1, BATTLES + 1) for each in what_happened(number))
    summary = summarise(FIELD, 50, 1) + summarise(FIELD, BATTLES - 50, 1, first=51)
    assert [each.name for each in summary.champions] == ["Warden", "Hag", "Ogre"]
    for row, champion in enumerate(summary.champions):
        chances = {key: getattr(champion, key) for key in ("met", "beaten", "puts_down")} | summary.put_down_by(row)
        counts = {key: round(chance.value * BATTLES) for key, chance in chances.items()}
        assert counts == {key: told[champion.name, key] for key in chances}
        assert counts["met"] > counts["puts_down"] > 0
