"""A shared table on a television or a stream. It has nothing to press."""

from warcouncil.reports.blocks.document import Block
from warcouncil.reports.blocks.pieces import Card
from warcouncil.reports.narration.at_a_glance import battle_headline
from warcouncil.reports.table.ending import army_cards, hero_ends
from warcouncil.reports.table.standing import odds, track
from warcouncil.server.screens.common import Drawing, all_hero_cards, latest_lines, what_is_asked
from warcouncil.server.store.seats import DeviceView
from warcouncil.table import questions as q


def big_screen(device: DeviceView) -> Drawing:
    """All that the big screen shows now."""
    view, record = device.view, device.view.record
    parts: dict[str, list[Block]]
    if view.step == "over":
        parts = {"ending": [battle_headline(record), track(view), army_cards(record)], "heroes": hero_ends(record)}
        return Drawing(view.scenario.name, "The end", parts)
    parts = {"standing": [odds(view), track(view)]}
    if isinstance(view.question, q.AskGambit | q.AskHealing | q.AskFight):
        parts["question"] = [Card(what_is_asked(view), chosen=True)]
    else:
        parts["tale"] = latest_lines(view)
    parts["heroes"] = [all_hero_cards(device)]
    return Drawing(view.scenario.name, f"Turn {view.turn}", parts)
