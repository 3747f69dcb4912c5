"""How well a battle suits its party, and what fitting it would do."""

from warcouncil.analysis.batch.summary import Summary
from warcouncil.analysis.what_if.fit import Fit, Remedy
from warcouncil.analysis.what_if.fit_search import LEAST_SCALE
from warcouncil.reports.blocks.document import Block, DataCell, DataTable, Text
from warcouncil.reports.odds.cells import amount, chance, chart_credit, how_often, sampled
from warcouncil.scenario.battle import BattleScenario
from warcouncil.scenario.chart import ENGAGEMENTS
from warcouncil.scenario.edits.fitting import Settings, fighters, settings_of
from warcouncil.scenario.fields import say
from warcouncil.text import signed

TRIVIAL, HOPELESS = 0.03, 0.4  # chances that an Engaged hero falls
STOPPED_FOLLOWING = "The battle no longer follows its party, as you have set this by hand."


def suitability(engaged: Summary) -> Text:
    """A sentence on how the battle suits its party, given a batch in which they are all Engaged."""
    scenario = engaged.scenario
    down = engaged.mean_down(fighters(scenario))
    risk = f"Engaged, the average hero falls {how_often(down, 'time')}."
    is_as_wanted = scenario.follows_party and abs(100 * down.value - scenario.follows_party) <= 5
    if down.value < TRIVIAL and not is_as_wanted:
        return Text(f"This battle is trivial for this party, which leaves them nothing to choose. {risk}", "warning")
    if down.value > HOPELESS and not is_as_wanted:
        return Text(f"This battle is hopeless for this party. {risk}", "warning")
    if not scenario.follows_party:
        return Text(risk)
    if is_as_wanted:
        return Text(f"{risk} The battle follows its party as they change.")
    why = "Fit it again for that."
    if scenario.rules.damage_scale == LEAST_SCALE:
        why = "No damage is light enough for that, but the fit offers tactics that help."
    return Text(f"{risk} The battle follows its party, and aims at {scenario.follows_party}%. {why}", "warning")


def _setting_words(settings: Settings) -> dict[str, str]:
    return {
        "Damage die": f"d{settings.damage_die}",
        "Damage scale": f"{settings.damage_scale:,}%",
        "Nameless champions' attack": signed(settings.champion_bonus),
        "Honour guard's attack": signed(settings.guard_bonus),
        "Deeds": str(settings.deeds or "Off"),
        "XP for each Reputation": f"{settings.xp_per_reputation:,}",
    }


def settings_table(found: Fit) -> DataTable:
    now, fitted = _setting_words(settings_of(found.before)), _setting_words(found.settings)
    return DataTable(["Setting", "Now", "Fitted"], [[title, now[title], fitted[title]] for title in now])


def refitted(scenario: BattleScenario) -> str:
    """A sentence on the damage in a battle that has just been fitted to its party again."""
    rules = scenario.rules
    return f"The battle follows its party, so its damage is now d{rules.damage_die} at {rules.damage_scale:,}%."


def fit_lead(found: Fit) -> list[Block]:
    """What the fit does to an Engaged hero's risk or, if the target is out of reach, why."""
    now, fitted = chance(found.now.down).main, chance(found.fitted["engaged"].down).main
    if found.is_applied:
        state = "It is fitted already" if found.reached else "No setting comes nearer"
        lead = f"{state}: an Engaged hero falls {fitted} of the time."
    else:
        lead = f"Fitted, an Engaged hero falls {fitted} of the time. As it stands, it is {now}."
    if found.reached:
        return [Text(lead, "lead")]
    why = "Even with the heaviest damage, too few blows land on them."
    if found.is_at_the_least_damage:
        why = "Every hit deals at least 1, and these heroes have too few hit points to take many."
        if not found.remedies:
            why += " No tactic helps much: keep them further back, shorten the battle, or give them more hit points."
    elif found.is_between_scales:
        why = "These heroes have so few hit points that one more point of damage goes past it."
    return [Text(lead, "lead"), Text(f"{found.falls:.0%} is out of reach. {why}", "warning")]


def remedy_words(remedy: Remedy) -> str:
    when = "at the first wound" if remedy.below == 100 else f"below {remedy.below}% of their hit points"
    verb = "falls back to Reserves" if remedy.key == "fall_back_below" else "retires"
    return f"If everyone {verb} {when}, a hero falls {chance(remedy.down).main} of the time."


def risks_table(found: Fit) -> DataTable:
    """Each hero's chance to fall once the battle is fitted, and what the party gains, with all at each engagement."""
    stakes = [found.fitted[engagement] for engagement in ENGAGEMENTS]
    rows: list[list[str | DataCell]] = [
        [f"{found.before.heroes[hero].name} falls", *(chance(each.each_down[row]) for each in stakes)]
        for row, hero in enumerate(fighters(found.before))
    ]
    rows.append(["XP for each", *(amount(each.mean_xp, 0) for each in stakes)])
    rows.append(["Their army wins", *(chance(each.army_wins) for each in stakes)])
    return DataTable(["All at", *map(say, ENGAGEMENTS)], rows)


def fit_notes(found: Fit) -> list[Block]:
    ours = Text(
        "Fitting, the damage scale and Deeds are War Council's own. Named champions are left as they are.", "note"
    )
    return [
        sampled(found.battles, " at each engagement, with the heroes' other tactics kept"),
        ours,
        *chart_credit(found.before),
    ]


def fit_blocks(found: Fit) -> list[Block]:
    remedies = [Text(remedy_words(remedy)) for remedy in found.remedies]
    return [*fit_lead(found), *remedies, settings_table(found), risks_table(found), *fit_notes(found)]
