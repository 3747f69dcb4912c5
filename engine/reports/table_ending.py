"""What a battle leaves behind, as cards to show to the table."""

from dataclasses import replace

from warcouncil.battle.record import Record
from warcouncil.reports.battle import hero_cards
from warcouncil.reports.document import Block, Text
from warcouncil.reports.palette import SIDE_TONES
from warcouncil.reports.pieces import Card, Cards, HeroCard, Line, Span


def hero_ends(record: Record) -> list[Block]:
    """A card for each hero with their XP, their deed and their prizes; nothing if there are no heroes."""
    cards = []
    for card, hero in zip(hero_cards(record).cards, record.heroes, strict=True):
        assert isinstance(card, HeroCard)
        prizes = [Span(prize, "gold", "trophy") for prize in hero.rewards]
        cards.append(Card([Span(f"{hero.xp:,} XP", "gold", style="name"), replace(card, bare=True), *prizes]))
    return [Cards(cards)] if cards else []


def army_cards(record: Record) -> Cards:
    """Each army's losses."""
    cards = []
    for tone, army in zip(SIDE_TONES, record.losses, strict=False):
        rout = ", in a rout" if army.routed else ""
        heading = Line([Span(army.name, tone, style="name"), Span(f"{army.lost:,} lost", style="bold")])
        cards.append(Card([heading, Text(f"{army.per_cent}% of the army{rout}. {army.left:,} are left.")]))
    return Cards(cards, wide=True)
