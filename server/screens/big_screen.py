"""A shared table on a television or a stream. It has nothing to press."""

from warcouncil.reports.blocks.beat import Beat
from warcouncil.reports.blocks.document import Block, Bullets
from warcouncil.reports.blocks.pieces import Card
from warcouncil.reports.table.beats import beats
from warcouncil.reports.table.ending import army_cards, hero_ends, outcome_blocks
from warcouncil.reports.table.standing import odds, track
from warcouncil.server.screens.common import Drawing, all_hero_cards, latest_lines, what_is_asked
from warcouncil.server.store.seats import DeviceView
from warcouncil.table.view import View

_MOST_BESIDE_LONG_TEXT = 10  # heroes; with more, the tale and a gambit's terms would be too small to read
_MOST_IN_FULL = 6  # heroes; any more get smaller cards, so that their words can stay large


def big_screen(device: DeviceView) -> Drawing:
    """All that the big screen shows now. It is sent the whole turn's beats, which `big_screen.js` plays in order."""
    view, record = device.view, device.view.record
    told = [each.beat for each in beats(view)]
    is_crowded = len(record.heroes) > _MOST_IN_FULL
    heroes = "crowd" if is_crowded else "heroes"  # the part's name, by which it is styled
    parts: dict[str, list[Block]]
    if view.step == "over":
        corner = "The end"
        parts = {"standing": outcome_blocks(record), "beats": [*told], "next": [army_cards(record)]}
        parts[heroes] = hero_ends(record, in_short=is_crowded)
    else:
        corner = f"Turn {view.turn}"
        parts = {"standing": [odds(view), track(view)], "beats": [*told], "next": _beside_the_beats(view, told)}
        parts[heroes] = [all_hero_cards(device, in_short=is_crowded)]
    return Drawing(view.scenario.name, corner, {name: blocks for name, blocks in parts.items() if blocks})


def _beside_the_beats(view: View, told: list[Beat]) -> list[Block]:
    """What is being asked, or else the lines of the tale that the beats do not have."""
    asked = what_is_asked(view, for_onlookers=True)
    tale = latest_lines(view, without=[beat.aloud for beat in told])
    if len(view.record.heroes) > _MOST_BESIDE_LONG_TEXT and told:
        asked, tale = [block for block in asked if not isinstance(block, Bullets)], []
    return [Card(asked, chosen=True)] if asked else tale
