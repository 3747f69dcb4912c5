"""A small siege with a plot, in which every kind of thing is named by an event."""

from warcouncil.scenario.data import from_data


def hero(name, **keys):
    return {"name": name, "attack_bonus": 3, "armor_class": 15, "hit_points": 30} | keys


def champion(name, **keys):
    return {"name": name, "attack_bonus": 5} | keys


def mission(id_, name, **keys):
    return {"id": id_, "name": name, "stages": [{"engagement": "engaged"}]} | keys


SIEGE = from_data(
    {
        "allies": {"name": "The garrison", "commander": "Dame Orla", "fortifications": 3},
        "enemy": {"champions": [champion("Hag"), champion("Ogre")]},
        "heroes": [hero("Odo"), hero("Nib", attack_bonus=4)],
        "gambits": [mission("torch", "Stop the torch")],
        "events": [
            {"name": "Orders", "when": {"turn": 2}, "offer": "torch", "offer_to": "Nib"},
            {
                "name": "Breach",
                "when": {"turn": 4, "unless": ["torch"]},
                "allies": {"fortifications": -2},
                "enemy": {"champions": [champion("Troll")]},
            },
            {"name": "Rally", "when": {"after": ["Breach", "Troll", "Hag"]}, "allies": {"roll": 1}},
            {"name": "Despair", "when": {"hero_down": "Odo"}, "track": -1},
            {"name": "Dawn", "when": {"turn": 9}, "wins": "allies"},
        ],
    }
)
