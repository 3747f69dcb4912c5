"""What a GM prints: the sheet before a battle, and the report after it."""

from warcouncil.battle.record import Record
from warcouncil.battle.setup import armour
from warcouncil.reports.battle import battle_headline, hero_cards
from warcouncil.reports.bonuses import first_turn_bonuses, first_turn_dice
from warcouncil.reports.cells import chart_credit, method
from warcouncil.reports.document import Block, Bullets, Folded, Heading, Table, Text
from warcouncil.reports.losses import losses_blocks
from warcouncil.reports.odds import exact_headline, hero_label
from warcouncil.reports.story import Chapter, chapters
from warcouncil.reports.swing import swing_of
from warcouncil.reports.tale import tale_blocks
from warcouncil.reports.terms import needs, terms
from warcouncil.scenario.armies import Modifier
from warcouncil.scenario.base import spoken
from warcouncil.scenario.battle import BattleScenario, Rules
from warcouncil.scenario.chart import TIDES, Chart
from warcouncil.scenario.chart_csv import chart_grid
from warcouncil.scenario.fields import shown
from warcouncil.scenario.gambit import Gambit
from warcouncil.text import counted, signed

_EVERY_TURN = (
    "Each army also adds +2 while it leads, +1 if it won the last roll, +1 if it defeated a champion last turn, "
    "−1 if one of its heroes refused a FIGHT last turn, and −5 once its commander is killed. The higher total "
    "gains a Victory Point, or two when higher by 10 or more."
)


def fortunes_table(record: Record) -> Table:
    return Table(
        ["Hero", "Ended", "Damage", "Reputation", "XP", "Rewards"],
        [
            [
                hero_label(record.scenario, at),
                f"On {hero.hit_points} hp" if hero.status == "standing" else spoken(hero.status),
                str(hero.damage),
                str(hero.reputation),
                f"{hero.xp:,}",
                ", ".join(hero.rewards) or "–",
            ]
            for at, hero in enumerate(record.heroes)
        ],
        words=True,
    )


def chapter_blocks(chapter: Chapter, *, arithmetic: bool) -> list[Block]:
    sums = [Folded("The arithmetic", [Bullets(chapter.arithmetic)])] if arithmetic and chapter.arithmetic else []
    return [Heading(chapter.title), *map(Text, chapter.paragraphs), *sums]


def story_blocks(record: Record, *, arithmetic: bool) -> list[Block]:
    return [block for chapter in chapters(record) for block in chapter_blocks(chapter, arithmetic=arithmetic)]


def report(record: Record, *, arithmetic: bool = False) -> list[Block]:
    """The outcome, the swing, the tale, the heroes and then every turn."""
    blocks: list[Block] = [battle_headline(record), swing_of(record), Heading("The tale", 2), *tale_blocks(record)]
    if record.heroes:
        blocks += [Heading("The heroes", 2), hero_cards(record), fortunes_table(record)]
    if record.is_over:
        blocks += [Heading("Losses", 2), *losses_blocks(record)]
    story = story_blocks(record, arithmetic=arithmetic)
    return [*blocks, Heading("Turn by turn", 2), *story, *chart_credit(record.scenario)]


def chart_table(chart: Chart) -> Table:
    headings = chart_grid(chart, spoken)[: len(TIDES)]
    rows = [[label, *map(str, row.cells)] for label, row in zip(chart.row_labels, chart.rows, strict=True)]
    return Table(["Column", *map(str, range(1, chart.width + 1))], [*headings, *rows], words=True)


def gambit_card(gambit: Gambit, level: int = 3) -> list[Block]:
    about = " ".join(filter(None, [f"{spoken(gambit.kind)}.", needs(gambit)]))
    scene = [Text(gambit.text)] if gambit.text else []
    return [Heading(gambit.name, level), Text(about, "note"), *scene, Bullets(terms(gambit))]


def span(modifier: Modifier) -> str:
    if modifier.to_turn == modifier.from_turn:
        return f"turn {modifier.from_turn}"
    return (
        f"turns {modifier.from_turn} to {modifier.to_turn}" if modifier.to_turn else f"from turn {modifier.from_turn}"
    )


def _army(scenario: BattleScenario, side: int) -> list[Block]:
    army, modifiers = scenario.armies[side], first_turn_bonuses(scenario, side)
    timed = [m for m in army.modifiers if m.from_turn > 1 or m.to_turn]
    champions = [[c.name, signed(c.attack_bonus), str(c.damage_dice), c.kind or "–"] for c in army.champions]
    champions += [
        ["Nameless champions", signed(army.champion_bonus), "2", "–"],
        ["Honour guard", signed(army.guard_bonus), "3", "–"],
    ]
    return [
        Heading(army.name, 2),
        Text(
            f"{army.size:,} strong. Rolls {first_turn_dice(scenario, side)} {sum(value for _, value in modifiers):+} "
            f"on turn 1, and breaks when {counted(army.break_point, 'point')} behind. Its commander's engagement is "
            f"{spoken(army.commander_engagement)}."
        ),
        Bullets(
            [f"{signed(value)} {label}" for label, value in modifiers]
            + [f"{m.label or 'GM modifier'} ({signed(m.value)}) counts only {span(m)}" for m in timed]
        ),
        Table(["Champion", "Attack", "Damage dice", "Kind"], champions),
    ]


def gm_sheet(scenario: BattleScenario) -> list[Block]:
    rules = scenario.rules
    blocks: list[Block] = [exact_headline(scenario), method(scenario)]
    blocks += [Text(scenario.notes)] * bool(scenario.notes)
    blocks += [*_army(scenario, 0), *_army(scenario, 1), Heading("Rules in play", 2), Text(_EVERY_TURN)]
    blocks.append(
        Bullets([f"{field.title}: {shown(field, getattr(rules, key))}" for key, field in Rules.model_fields.items()])
    )
    if scenario.heroes:
        heroes = [
            [
                hero_label(scenario, at),
                signed(hero.attack_bonus),
                str(armour(hero, rules)),
                str(hero.hit_points),
                hero.group or "–",
                ", ".join(hero.traits) or "–",
                *[" ".join(map(str, hero.spell_slots)) or "–"] * rules.spell_slots,
            ]
            for at, hero in enumerate(scenario.heroes)
        ]
        blocks += [
            Heading("Heroes", 2),
            Table(
                ["Hero", "Attack", "Armour stops", "Hit points", "Group", "Traits", *["Slots"] * rules.spell_slots],
                heroes,
            ),
        ]
    blocks += [Heading("Character Battle Chart", 2), chart_table(scenario.chart_in_play)]
    blocks += [Text(f"Roll d20 + attack bonus. “2d 1r” is 2d{rules.damage_die} damage and 1 Reputation.", "note")]
    blocks += [*chart_credit(scenario), Heading("Heroic Gambits in play", 2)]
    return blocks + [block for gambit in scenario.gambits_in_play for block in gambit_card(gambit)]
