"""A hero's card: the one way that a hero is drawn, before a battle, during it and after it."""

from dataclasses import dataclass

from warcouncil.reports.blocks.document import Block, Piece, Text
from warcouncil.reports.blocks.pieces import Span, bar_html, icon_html
from warcouncil.reports.words.names import hero_label
from warcouncil.rules.battle.snapshot import HeroState
from warcouncil.scenario.heroes import Hero
from warcouncil.text import Html

_TRAIT_ICONS = {"divine": "flare", "arcane": "wand_stars", "ranged": "target", "rogue": "domino_mask"}

_HIT_POINTS = Html('<span>{}/{}<span class="unseen"> hit points</span></span>')
_REPUTATION = Html('<span class="gold bold" title="Reputation">{}{}<span class="unseen"> Reputation</span></span>')
_BARE = Html('<div class="hero"><div class="line">{name}{figures}</div>{bar}{note}</div>')
_BOXED = Html('<div class="hero card">{name}<div>{bar}<div class="line">{figures}</div></div>{note}</div>')


def hero_name(hero: Hero) -> Span:
    """The hero's name, after an icon for their traits."""
    icon = next((icon for trait, icon in _TRAIT_ICONS.items() if trait in hero.traits), "shield")
    return Span(hero_label(hero), icon=icon, style="name")


@dataclass(frozen=True)
class HeroCard(Piece):
    """A hero's name, hit points and Reputation in some `state`, over a `note` such as a deed or an order.

    With no state, it shows them as they start the battle. The bar is striped below half hit points. A `bare` card has
    no box and puts its figures beside the name, to go in a row or in another card.
    """

    hero: Hero
    state: HeroState | None = None
    note: str = ""
    bare: bool = False

    @property
    def hit_points(self) -> int:
        return self.state.hit_points if self.state else self.hero.starting_hit_points

    def html(self) -> Html:
        share = self.hit_points / self.hero.hit_points
        bar = bar_html([(share, "hale" if share >= 0.5 else "danger striped")])
        figures = _HIT_POINTS.format(self.hit_points, self.hero.hit_points)
        if self.state:
            figures += _REPUTATION.format(icon_html("star"), self.state.reputation)
        note = Html('<p class="quiet">{}</p>').format(self.note) if self.note else ""
        return (_BARE if self.bare else _BOXED).format(
            name=hero_name(self.hero).html(), figures=figures, bar=bar, note=note
        )

    def in_words(self) -> list[Block]:
        words = f"{hero_label(self.hero)}: {self.hit_points} of {self.hero.hit_points} hit points"
        if self.state:
            words += f", {self.state.reputation} Reputation"
        return [Text(f"{words}. {self.note}".strip())]
