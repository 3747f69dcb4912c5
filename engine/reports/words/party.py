"""A party in words: each hero's figures and fate, and how a sheet was read."""

from collections.abc import Sequence

from warcouncil.analysis.batch.summary import HeroFigures, Summary
from warcouncil.analysis.what_if.compare import party
from warcouncil.reports.blocks.document import Block, DataTable
from warcouncil.reports.blocks.hero import HeroCard
from warcouncil.reports.blocks.pieces import Dots, Line, Span
from warcouncil.reports.odds.cells import how_often
from warcouncil.scenario.fields import say
from warcouncil.scenario.heroes import Hero
from warcouncil.scenario.slots import slots_in_words
from warcouncil.text import NOT_YET, counted, signed


def hero_card(hero: Hero, *, leads: bool) -> HeroCard:
    """The hero as they start the battle. If they lead their unit, it says how the tide changes their engagement."""
    facts = [f"Attack {signed(hero.attack_bonus)}", f"AC {hero.armor_class}"]
    if hero.secret:
        facts.insert(0, "Secret")
    if hero.traits:
        facts.append(", ".join(hero.traits))
    if hero.unspent_slots:
        facts.append(counted(len(hero.unspent_slots), "slot"))
    if hero.renown:
        facts.append(f"renown {hero.renown:,}")
    for tide, engagement in (("winning", hero.tactics.when_winning), ("losing", hero.tactics.when_losing)):
        if leads and engagement:
            facts.append(f"{say(engagement)} when {tide}")
    return HeroCard(hero, note=" · ".join(facts), bare=True)


def fate(hero: Hero, figures: HeroFigures | None) -> list[Block]:
    """How often the hero falls, drawn, and what they lose and earn in an average battle, once `figures` are known."""
    if not hero.starting_hit_points:
        return [Dots(1, "Starts down")]
    if not figures:
        blanks = [Span(f"Loses {NOT_YET} hp", "quiet"), Span(f"{NOT_YET} XP", "gold", "star", "bold")]
        return [Dots(0, f"Falls {NOT_YET}", "quiet"), Line(blanks)]
    cost = Span(f"Loses {figures.mean_damage.value:,.0f} hp", "quiet")
    prize = Span(f"{figures.mean_xp.value:,.0f} XP", "gold", "star", "bold")
    return [Dots(figures.down.value, f"Falls {how_often(figures.down)}"), Line([cost, prize])]


def who_falls(summary: Summary) -> str:
    """A sentence on the member of the party who is likeliest to go down."""
    scenario = summary.scenario
    standing = [summary.hero(hero) for hero in party(scenario) if scenario.heroes[hero].starting_hit_points]
    if not standing:
        return "Everyone starts the battle down."
    likeliest = max(standing, key=lambda hero: hero.down.value)
    if likeliest.down.value == 0:
        return f"Nobody in the party fell in {counted(summary.battles, 'sampled battle')}."
    verb = "falls" if len(standing) == 1 else "is the likeliest to fall"
    return f"{likeliest.name} {verb}: {how_often(likeliest.down, 'battle')}."


def sheet_preview(heroes: Sequence[Hero], before: Sequence[Hero]) -> DataTable:
    """The heroes read from a sheet, each marked as new, changed or the same. An empty column is left out."""
    old = {hero.name: hero for hero in before}

    def status(hero: Hero) -> str:
        if hero.name not in old:
            return "New"
        return "The same" if hero == old[hero.name] else "Changed"

    def hit_points(hero: Hero) -> str:
        return f"{hero.starting_hit_points} of {hero.hit_points}" if hero.wounds else str(hero.hit_points)

    columns = {
        "Hero": [hero.name for hero in heroes],
        "Attack": [signed(hero.attack_bonus) for hero in heroes],
        "AC": [str(hero.armor_class) for hero in heroes],
        "Hit points": [hit_points(hero) for hero in heroes],
        "Traits": [", ".join(hero.traits) for hero in heroes],
        "Spell slots": [slots_in_words(hero.spell_slots) for hero in heroes],
        "Group": [hero.group for hero in heroes],
        "Side": [say(hero.side) if hero.side == "enemy" else "" for hero in heroes],
        "In this battle": [status(hero) for hero in heroes],
    }
    columns = {heading: cells for heading, cells in columns.items() if any(cells)}
    return DataTable(list(columns), [list(row) for row in zip(*columns.values(), strict=True)], words=True)
