"""Random battles with scripted events, all of whose names mean something."""

from hypothesis import strategies as st

import warcouncil as wc
from tests.strategies import battles
from warcouncil.scenario.plot.milestones import milestones

_SIDES = st.sampled_from(["allies", "enemy"])
_LEAD = st.integers(-2, 2)


def _some(**keys):
    return st.fixed_dictionaries({}, optional=keys)


def _army_effect(champion):
    joins = {"name": champion, "attack_bonus": 0, "xp": 301, "prize": "a prize"}
    return _some(
        roll=_LEAD,
        fortifications=_LEAD,
        size=st.sampled_from([-900, 1, 5000]),
        break_point=_LEAD,
        hit_points=st.sampled_from([-2000, -7, 4]),
        commander_killed=st.booleans(),
        champions=st.just([joins]),
    )


@st.composite
def plots(draw, **limits):
    scenario, count = draw(battles(**limits)), draw(st.integers(0, 4))
    known = [each.name for each in milestones(scenario)]
    names = [name for name in known if known.count(name) == 1] + [f"Event {place}" for place in range(count)]
    awaited = st.lists(st.sampled_from(names[::-1]), max_size=1)
    conditions = {"turn": st.integers(1, 5), "track_at_least": _LEAD, "track_at_most": _LEAD}
    conditions |= {"after": awaited, "unless": awaited, "commander_dead": _SIDES, "chance": st.integers(0, 100)}
    if scenario.heroes:
        conditions["hero_down"] = st.sampled_from([hero.name for hero in scenario.heroes])
    events = []
    for place in range(count):
        # With most of its conditions at once, an event would seldom happen.
        keys = draw(st.sets(st.sampled_from(list(conditions)), max_size=2))
        event = {"name": f"Event {place}", "when": {key: draw(conditions[key]) for key in sorted(keys)}}
        effects = _some(
            allies=_army_effect(f"Friend {place}"),
            enemy=_army_effect(f"Foe {place}"),
            track=st.integers(-3, 3),
            offer=st.sampled_from(list(scenario.known_gambits)),
            wins=st.sampled_from([None, None, None, "allies", "enemy"]),
        )
        events.append(event | draw(effects))
    return wc.change(scenario, events=events)
