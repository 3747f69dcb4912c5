"""A party in words: each hero's figures and fate, and how a sheet was read."""

from collections.abc import Container, Sequence

from warcouncil.analysis.batch.summary import HeroFigures, Summary
from warcouncil.analysis.what_if.compare import party
from warcouncil.reports.blocks.document import Block, DataTable
from warcouncil.reports.blocks.hero import HeroCard
from warcouncil.reports.blocks.pieces import Dots, Line, Span
from warcouncil.reports.odds.cells import STARTS_DOWN, how_often
from warcouncil.reports.odds.risk import answers_in_words
from warcouncil.scenario.fields import say
from warcouncil.scenario.hero_fields import FIELDS, LAYOUTS, cell_text, flat, heading_of
from warcouncil.scenario.heroes import Hero, Tactics
from warcouncil.scenario.slots import slots_in_words
from warcouncil.text import NOT_YET, counted, listed, signed


def hero_card(hero: Hero, *, alone: bool) -> HeroCard:
    """The hero as they start the battle. If they fight `alone`, it says how the tide changes their engagement."""
    facts = [f"Attack {signed(hero.attack_bonus)}", f"AC {hero.armor_class}"]
    if known_as := " ".join(str(part) for part in (hero.character_class, hero.level) if part):
        facts.insert(0, known_as if hero.character_class else f"Level {known_as}")
    if hero.secret:
        facts.insert(0, "Secret")
    if hero.traits:
        facts.append(", ".join(hero.traits))
    if hero.unspent_slots:
        facts.append(counted(len(hero.unspent_slots), "slot"))
    if hero.unspent_healing:
        facts.append(f"heals {hero.unspent_healing:,}")
    if hero.renown:
        facts.append(f"renown {hero.renown:,}")
    if alone:
        facts += _with_the_tide(hero.tactics)
    return HeroCard(hero, note=" · ".join(facts), bare=True)


def _with_the_tide(tactics: Tactics) -> list[str]:
    engagements = {"winning": tactics.when_winning, "losing": tactics.when_losing}
    return [f"{say(engagement)} when {tide}" for tide, engagement in engagements.items() if engagement]


def group_tactics(tactics: Tactics) -> str:
    """All that a group chooses as one, besides its usual engagement."""
    sentence = f"As one, they {listed(answers_in_words(tactics, 'FIGHTs', 'gambits'))}."
    return " ".join([sentence, *(f"{clause}." for clause in _with_the_tide(tactics))])


def fate(hero: Hero, figures: HeroFigures | None) -> list[Block]:
    """How often the hero falls, drawn, and what they lose and earn in an average battle, once `figures` are known."""
    if not hero.starting_hit_points:
        return [Dots(1, STARTS_DOWN)]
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


def sheet_preview(
    heroes: Sequence[Hero], before: Sequence[Hero], estimated: Container[tuple[str, str]] = ()
) -> DataTable:
    """The heroes read from a sheet, each marked as new, changed or the same.

    A field has a column if the sheet changes it. So do slots and the grid's fields, if any hero has them set.
    `estimated` has the hero's name and the key for each figure to mark as a guess.
    """
    old = {hero.name: hero for hero in before}

    def status(hero: Hero) -> str:
        if hero.name not in old:
            return "New"
        return "The same" if hero == old[hero.name] else "Changed"

    def is_worth_showing(key: str, hero: Hero) -> bool:
        value, default = flat(hero)[key], FIELDS[key].default
        was = flat(old[hero.name])[key] if hero.name in old else default
        return value != was or (value != default and (LAYOUTS[key].width > 0 or key == "spell_slots"))

    columns = {
        "Hero" if key == "name" else heading_of(key): [_previewed(hero, key, estimated) for hero in heroes]
        for key in LAYOUTS
        if key != "wounds" and any(is_worth_showing(key, hero) for hero in heroes)  # they show in the hit points
    }
    columns["In this battle"] = [status(hero) for hero in heroes]
    return DataTable(list(columns), [list(row) for row in zip(*columns.values(), strict=True)], words=True)


def _previewed(hero: Hero, key: str, estimated: Container[tuple[str, str]]) -> str:
    value, about = flat(hero)[key], "about " if (hero.name, key) in estimated else ""
    if key == "attack_bonus":
        return about + signed(value)
    if key == "hit_points" and hero.wounds:
        return f"{hero.starting_hit_points} of {about}{value}"
    return about + (slots_in_words(value) if LAYOUTS[key].part == "slots" else cell_text(key, value))
