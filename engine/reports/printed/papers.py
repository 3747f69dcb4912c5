"""What a GM prints: the sheet before a battle, and the report after it."""

from warcouncil.files.sheets.chart import chart_grid
from warcouncil.reports.blocks.document import Block, Bullets, DataTable, Heading, Text
from warcouncil.reports.blocks.pieces import Cards, Prose
from warcouncil.reports.narration.at_a_glance import battle_headline, hero_cards
from warcouncil.reports.narration.log.chapters import chapters, log_blocks
from warcouncil.reports.narration.losses import losses_blocks
from warcouncil.reports.narration.swing import swing_of
from warcouncil.reports.narration.tale.passages import tale_blocks
from warcouncil.reports.odds.battle import exact_headline
from warcouncil.reports.odds.cells import chart_credit, method
from warcouncil.reports.printed.reference import fight_rules, rules_blocks
from warcouncil.reports.words.bonuses import first_turn, modifier_turns
from warcouncil.reports.words.damage import damage_roll
from warcouncil.reports.words.events import event_sentence
from warcouncil.reports.words.gambit_terms import needs, terms
from warcouncil.reports.words.names import hero_label
from warcouncil.reports.words.prizes import prizes_of
from warcouncil.rules.battle.deck import gambits_on_offer
from warcouncil.rules.battle.fights import GUARD_DICE
from warcouncil.rules.battle.record import Record
from warcouncil.rules.battle.setup import NAMELESS_DICE, armour
from warcouncil.scenario.armies import Champion
from warcouncil.scenario.base import spoken
from warcouncil.scenario.battle import BattleScenario
from warcouncil.scenario.chart import TIDES, Chart
from warcouncil.scenario.gambit import Gambit
from warcouncil.scenario.plot.secrets import secrets_of
from warcouncil.scenario.slots import slots_in_words
from warcouncil.text import counted, signed


def fortunes_table(record: Record) -> DataTable:
    """A row for each hero: how they ended, and what they lost and won."""
    return DataTable(
        ["Hero", "Ended", "Damage", "Reputation", "XP", "Rewards"],
        [
            [
                hero_label(record.scenario.heroes[at]),
                f"On {hero.hit_points} hp" if hero.status == "standing" else spoken(hero.status),
                str(hero.damage),
                str(hero.reputation),
                f"{hero.xp:,}",
                ", ".join(prizes_of(record, at)) or "–",
            ]
            for at, hero in enumerate(record.heroes)
        ],
        words=True,
    )


def report(record: Record, *, arithmetic: bool = False) -> list[Block]:
    """The outcome, the swing, the tale, the heroes and then every turn."""
    blocks: list[Block] = [battle_headline(record), swing_of(record), Heading("The tale", 2), *tale_blocks(record)]
    if record.heroes:
        blocks += [Heading("The heroes", 2), Cards(hero_cards(record)), fortunes_table(record)]
    if record.is_over:
        blocks += [Heading("Losses", 2), *losses_blocks(record)]
    log = log_blocks(chapters(record), arithmetic=arithmetic)
    return [*blocks, Heading("Turn by turn", 2), *log, *chart_credit(record.scenario)]


def chart_table(chart: Chart) -> DataTable:
    headings = chart_grid(chart, spoken)[: len(TIDES)]
    rows = [[label, *map(str, row.cells)] for label, row in zip(chart.row_labels, chart.rows, strict=True)]
    return DataTable(["Column", *map(str, range(1, chart.width + 1))], [*headings, *rows], words=True)


def gambit_card(gambit: Gambit, level: int = 3) -> list[Block]:
    """A gambit's name, scene and terms, under a heading of this level."""
    about = " ".join(filter(None, [f"{spoken(gambit.kind)}.", needs(gambit)]))
    scene = [Text(gambit.text)] if gambit.text else []
    return [Heading(gambit.name, level), Text(about, "note"), *scene, Bullets(terms(gambit))]


def gm_sheet(scenario: BattleScenario) -> list[Block]:
    """All that a GM needs to run the battle from paper, secrets included."""
    blocks: list[Block] = [exact_headline(scenario), method(scenario)]
    if scenario.notes:
        blocks.append(Text(scenario.notes))
    if scenario.briefing:
        blocks += [Heading("The briefing", 2), Prose(scenario.briefing, aloud=True)]
    blocks += [*_plot(scenario), *_army(scenario, 0), *_army(scenario, 1), *rules_blocks(scenario)]
    if scenario.heroes:
        blocks += [Heading("Heroes", 2), _heroes_table(scenario)]
    key = f"Roll d20 + attack bonus. “2d 1r” is {damage_roll(2, scenario.rules)} damage and 1 Reputation."
    blocks += [Heading("Character Battle Chart", 2), chart_table(scenario.chart_in_play), Text(key, "note")]
    blocks += [*chart_credit(scenario), *fight_rules(scenario.rules), Heading("Heroic Gambits in play", 2)]
    in_the_deck = {gambit.id for gambit in scenario.gambits_in_play}
    for gambit in gambits_on_offer(scenario):
        blocks += gambit_card(gambit)
        if gambit.id not in in_the_deck:
            blocks.append(Text("It is never drawn. Only an event offers it.", "note"))
    return blocks


def _marked(name: str, secret: bool) -> str:
    return f"{name} (secret)" if secret else name


def _plot(scenario: BattleScenario) -> list[Block]:
    if not scenario.events:
        return []
    secret = secrets_of(scenario).events
    how = "Before each turn, go down this list once. Each event happens only once. Then see whether an army breaks."
    blocks: list[Block] = [Heading("The plot", 2), Text(how, "note")]
    for place, event in enumerate(scenario.events):
        blocks += [Heading(_marked(event.name, place in secret)), Text(event_sentence(scenario, event))]
        if event.text:
            blocks.append(Prose(event.text, aloud=True))
    return blocks


def _army(scenario: BattleScenario, side: int) -> list[Block]:
    army, (dice, bonuses) = scenario.armies[side], first_turn(scenario, side)
    under = f", under {army.commander}" if army.commander else ""
    roll = f"{dice} {signed(sum(value for _, value in bonuses))}"
    about = (
        f"{army.size:,} strong{under}. Rolls {roll} on turn 1, and breaks when {counted(army.break_point, 'point')} "
        f"behind. Its commander's engagement is {spoken(army.commander_engagement)}."
    )
    lines = [f"{signed(value)} {label}" for label, value in bonuses]
    for modifier in army.modifiers:
        if modifier.from_turn > 1 or modifier.to_turn or modifier.secret:
            label = _marked(modifier.label or "GM modifier", modifier.secret)
            lines.append(f"{label}: {signed(modifier.value)}, {modifier_turns(modifier)}")
    return [Heading(army.name, 2), Text(about), Bullets(lines), _champions_table(scenario, side)]


def _champions_table(scenario: BattleScenario, side: int) -> DataTable:
    army = scenario.armies[side]
    rows = [_champion_row(champion, champion.name) for champion in army.champions]
    for event in scenario.events:
        rows += [_champion_row(each, f"{each.name}, after “{event.name}”") for each in event.armies[side].champions]
    rows.append(["Nameless champions", signed(army.champion_bonus), str(NAMELESS_DICE), "–", "–"])
    rows.append(["Honour guard", signed(army.guard_bonus), str(GUARD_DICE), "–", "–"])
    return DataTable(["Champion", "Attack", "Damage dice", "Kind", "Prize"], rows, words=True)


def _champion_row(champion: Champion, name: str) -> list[str]:
    spoils = [f"{champion.xp:,} XP"] if champion.xp else []
    if champion.prize:
        spoils.append(champion.prize)
    figures = signed(champion.attack_bonus), str(champion.damage_dice)
    name += f", with {champion.lives} lives" if champion.lives > 1 else ""
    return [_marked(name, champion.secret), *figures, champion.kind or "–", "; ".join(spoils) or "–"]


def _heroes_table(scenario: BattleScenario) -> DataTable:
    rules, rows = scenario.rules, []
    has_healers = any(hero.unspent_healing for hero in scenario.heroes)
    for hero in scenario.heroes:
        row = [
            _marked(hero_label(hero), hero.secret),
            signed(hero.attack_bonus),
            str(armour(hero, rules)),
            f"{hero.starting_hit_points} of {hero.hit_points}" if hero.wounds else str(hero.hit_points),
            hero.group or "–",
            ", ".join(hero.traits) or "–",
        ]
        if rules.spell_slots:
            row.append(slots_in_words(hero.unspent_slots) or "–")
        if has_healers:
            row.append(str(hero.unspent_healing or "–"))
        rows.append(row)
    headings = ["Hero", "Attack", "Armour stops", "Hit points", "Group", "Traits"]
    headings += ["Slots"] if rules.spell_slots else []
    return DataTable([*headings, "Healing"] if has_healers else headings, rows)
