"""What a battle leaves behind, as cards to show to the table, and what it hands on to the next."""

import re
from collections.abc import Container
from dataclasses import replace

from warcouncil.reports.blocks.document import Block, Bullets, Text
from warcouncil.reports.blocks.palette import SIDE_TONES
from warcouncil.reports.blocks.pieces import Card, Cards, Line, Prose, Span
from warcouncil.reports.narration.at_a_glance import battle_headline, hero_cards
from warcouncil.reports.words import names
from warcouncil.reports.words.lines import of_the_end
from warcouncil.reports.words.prizes import prizes_of
from warcouncil.rules.battle.bonuses import Source
from warcouncil.rules.battle.events import EffectApplied
from warcouncil.rules.battle.record import Record
from warcouncil.rules.battle.war import Rest, left_behind, next_battle
from warcouncil.scenario.base import spoken
from warcouncil.scenario.battle import BattleScenario
from warcouncil.scenario.heroes import SIDES
from warcouncil.text import capitalised, counted, listed

_LONGEST_STEM = 68  # a name holds 80 characters
_AFTER_A_REST: dict[Rest, str] = {
    "none": "Wounds and spent slots carry over as they are.",
    "short": "Half of each hero's wounds heal, and spent slots stay spent.",
    "long": "All wounds heal, and every slot comes back.",
}


def outcome_blocks(record: Record) -> list[Block]:
    """Who won, over why the battle ended, how long it took and what it cost; and the GM's line for that."""
    headline, line = battle_headline(record), of_the_end(record)
    blocks: list[Block] = [replace(headline, below=f"{why_it_ended(record)} {headline.below}".strip())]
    return [*blocks, Prose(line, aloud=True)] if line else blocks


def why_it_ended(record: Record) -> str:
    """A sentence on what ended the battle, or "" if its headline says it all."""
    if record.ending == "turn_limit":
        return f"Turn {record.turns} was the last that the rules allow."
    if record.ending == "broke":
        loser = 1 - SIDES.index(record.winner)
        behind = counted(abs(record.latest.track), "Victory Point")
        return f"{capitalised(names.army(record.scenario, loser))} fell {behind} behind, and broke."
    if record.ending == "effect":
        causes = [event for event in record.events if isinstance(event, EffectApplied) and event.effect.wins]
        if causes and causes[-1].source is Source.EVENT and causes[-1].name:
            return f"What ended it: {causes[-1].name}."
        return "The GM ruled it so."
    return ""


def hero_ends(record: Record, who: Container[int] | None = None, *, in_short: bool = False) -> list[Block]:
    """A card for each hero, or each of `who`, with their XP and, unless `in_short`, their deed and prizes."""
    cards: list[Block] = []
    for place, (card, hero) in enumerate(zip(hero_cards(record, bare=True), record.heroes, strict=True)):
        if who is not None and place not in who:
            continue
        if in_short:
            end = [] if hero.status == "standing" else [spoken(hero.status)]
            cards.append(replace(card, note=" · ".join([f"{hero.xp:,} XP", *end]), bare=False))
            continue
        prizes = [Span(prize, "gold", "trophy") for prize in prizes_of(record, place)]
        cards.append(Card([Span(f"{hero.xp:,} XP", "gold", style="name"), card, *prizes]))
    return [Cards(cards)] if cards else []


def army_cards(record: Record) -> Cards:
    """Each army's losses."""
    cards = []
    for tone, army, start in zip(SIDE_TONES, record.losses, record.scenario.armies, strict=False):
        change = army.size - start.size
        earlier = f"Events had {'added' if change > 0 else 'already taken'} {abs(change):,}. " if change else ""
        rout = ", in a rout" if army.routed else ""
        heading = Line([Span(army.name, tone, style="name"), Span(f"{army.lost:,} lost", style="bold")])
        cards.append(
            Card([heading, Text(f"{earlier}{army.per_cent}% of {army.size:,}{rout}. {army.left:,} are left.")])
        )
    return Cards(cards, wide=True)


def next_name(name: str) -> str:
    """A name for the battle after this one: "The siege, part 2", and then "The siege, part 3"."""
    part = re.fullmatch(r"(.*), part ([0-9]{1,4})", name)
    stem, number = (part[1], int(part[2]) + 1) if part else (name, 2)
    return f"{stem[:_LONGEST_STEM]}, part {number}"


def what_carries_over(record: Record, into: BattleScenario | None, rest: Rest) -> list[Block]:
    """How the next battle would begin, in the scenario `into` or the same one again, and whom it would leave out."""
    following = next_battle(record, into, rest)
    lines = [f"Reputation becomes renown. {_AFTER_A_REST[rest]}"]
    for army in following.armies:
        figures = [f"{army.size:,} strong", counted(army.fortifications, "fortification")]
        if army.champions:
            figures.append(counted(len(army.champions), "named champion"))
        lines.append(f"{army.name}: {listed(figures)}.")
    if into is None:
        if events := record.scenario.events:
            lines.append(f"The plot ({counted(len(events), 'event')}) is not played again. Write a new one on Plot.")
        if record.scenario.briefing:
            lines.append("The briefing was for this battle, so the next has none until you write one.")
        return [Bullets(lines)]
    heroes, armies = left_behind(record, into)
    if not (missing := [*heroes, *armies]):
        return [Bullets(lines)]
    warning = f"Nothing carries over for {listed(missing)}, as that battle has nobody of that name."
    return [Bullets(lines), Text(warning, "warning")]
