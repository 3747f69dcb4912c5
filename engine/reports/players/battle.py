"""The players' screens, in words for someone who has read no rules."""

from collections.abc import Mapping, Sequence

from warcouncil.analysis.batch.summary import Summary
from warcouncil.analysis.player.plans import Frontier, Plan, current_plan
from warcouncil.analysis.player.risk import HeroStakes, leader_of, patients
from warcouncil.analysis.player.worth import GambitWorth
from warcouncil.analysis.stats import Estimate
from warcouncil.reports.blocks.document import Block, Bullets, Folded, Text
from warcouncil.reports.blocks.hero import HeroCard
from warcouncil.reports.blocks.pieces import Card, Dots, Headline, Label, Line, Prose, Span
from warcouncil.reports.odds.battle import odds_bar
from warcouncil.reports.odds.cells import chance, how_often
from warcouncil.reports.odds.risk import answers_in_words, none_so_safe, once_hurt, plan_words, tides_at_each_level
from warcouncil.reports.words import names
from warcouncil.reports.words.gambit_terms import terms
from warcouncil.scenario.base import spoken
from warcouncil.scenario.battle import BattleScenario, Rules
from warcouncil.scenario.chart import Engagement
from warcouncil.scenario.heroes import Hero, Tactics, Willingness
from warcouncil.scenario.plot.events import ScriptedEvent
from warcouncil.text import capitalised, counted, listed

PLACES: dict[Engagement, str] = {
    "reserves": "Behind the lines",
    "disengaged": "At the edge",
    "engaged": "In the line",
    "heavily_engaged": "At the very front",
}
GAMBIT_ANSWERS: dict[Willingness, str] = {
    "accept": "Take every one",
    "when_healthy": "Only on half hit points or more",
    "refuse": "Take none",
}
WORDS = Bullets(
    [
        "Goes down, or falls: drops to 0 hit points, and is out of the battle. Whether that is death is up to the GM.",
        "Reputation: the glory that you win. It turns into XP.",
        "FIGHT: a duel with an enemy champion. To refuse one costs all your Reputation.",
        "Gambit: a heroic chance, such as carrying the banner. To refuse one costs nothing.",
        "Retire: leave the battle for good, and lose half your Reputation.",
        "Unit: you, and any friends in your group.",
        "Chart roll: your d20 each turn. A chart turns it into damage dice and Reputation, and higher is better.",
        "Army roll: each army's roll for the turn. The higher gains a Victory Point, and a big enough lead wins.",
    ]
)
CHANCES = Label("Each army's chance to win")
TAKES_NO_PART = Text("You start this battle with no hit points, so you take no part in it.", "warning")
_MOST_ENDINGS_NAMED = 2
_MOST_FELLOWS_NAMED = 5
_BRIEFING_IN_VIEW = 500  # characters; the paragraphs after these are folded, so that the heroes stay in reach


def briefing_paragraphs(text: str) -> list[Prose]:
    return [Prose(line.strip(), aloud=True) for line in text.splitlines() if line.strip()]


def briefing(title: str, text: str) -> list[Block]:
    """A scenario's name over what the GM tells the players of it."""
    paragraphs = briefing_paragraphs(text)
    blocks: list[Block] = [Headline(title)]
    length = 0
    for place, paragraph in enumerate(paragraphs):
        length += len(paragraph.text)
        if place and length > _BRIEFING_IN_VIEW:
            return [*blocks, Folded("Read on", paragraphs[place:])]
        blocks.append(paragraph)
    return blocks


def chances(summary: Summary) -> list[Block]:
    return [CHANCES, odds_bar(summary)]


def how_it_works(scenario: BattleScenario) -> list[Block]:
    """Three sentences: how this battle ends, what a player chooses, and what it is to fall."""
    ends = ", or ".join(["until one breaks", *_other_endings(scenario)])
    return [
        Label("How a battle works"),
        Text(
            f"The armies clash every half hour, {ends}. Going deeper earns you more XP, and more wounds. At 0 hit "
            "points you fall: out of the battle, but dead only if the GM says so."
        ),
    ]


def _other_endings(scenario: BattleScenario) -> list[str]:
    """A clause for each way that the battle may end with neither army broken, as far as the players know."""
    last_turn = scenario.rules.turn_limit
    possible = [event for event in scenario.events if event.when.turn <= last_turn and not event.missing]
    events = [event for event in possible if event.wins and not event.secret]
    endings = [_ending(scenario, event) for event in events]
    if len(endings) > _MOST_ENDINGS_NAMED:
        endings = [f"an event such as “{events[0].name}” decides it"]
    if last_turn < Rules().turn_limit:
        endings.append(f"turn {last_turn} ends with no winner")
    return endings


def _ending(scenario: BattleScenario, event: ScriptedEvent) -> str:
    words = f"“{event.name}” wins it for {names.army(scenario, 0 if event.wins == 'allies' else 1)}"
    if event.waits_only_for_its_turn and event.when.turn > 1:
        return f"{words} after turn {event.when.turn - 1}"
    return words


def hero_card(scenario: BattleScenario, hero: Hero) -> Card:
    """A hero for a player to pick. It names their army if there are heroes on both sides."""
    on_both_sides = len({other.side for other in scenario.heroes}) > 1
    return Card([HeroCard(hero, note=scenario.army(hero.side).name if on_both_sides else "", bare=True)])


def question(scenario: BattleScenario, hero: int) -> Headline:
    """The heading over a hero's four cards, with the rest of the plan that their figures assume."""
    plan, name = current_plan(scenario, hero), scenario.heroes[hero].name
    return Headline(f"{name}, how deep will you go?", f"For a whole battle in which you {listed(other_orders(plan))}.")


def other_orders(plan: Tactics) -> list[str]:
    """Each part of a plan except its engagement, in a few words."""
    orders = answers_in_words(plan, "duels", "heroic chances")
    if plan.fall_back_below:
        orders.append(f"pull back {once_hurt(plan.fall_back_below)}")
    if plan.retire_below:
        orders.append(f"leave {once_hurt(plan.retire_below)}")
    return orders


def chosen_level(plan: Tactics) -> Engagement | None:
    """The one engagement that a plan keeps to, or None if it changes with the tide."""
    if {plan.when_winning, plan.when_losing} <= {None, plan.engagement}:
        return plan.engagement
    return None


def beside_the_cards(scenario: BattleScenario, hero: int, *, orders_changed: bool = False) -> list[Block]:
    """The note under the cards: why one is outlined or the figures have moved, and who shares the choice."""
    lines = ["The outlined card is your plan so far, not advice."]
    if orders_changed:
        lines = ["The figures have moved with your new orders, at the top."]
    if fellows := group_fellows(scenario, hero):
        whom = listed(fellows) if len(fellows) <= _MOST_FELLOWS_NAMED else f"the rest of {scenario.heroes[hero].group}"
        lines.append(f"You stand with {whom} and go in together, so agree on it.")
    if patients(scenario, hero):
        lines.append(
            f"You can heal {counted(scenario.heroes[hero].unspent_healing, 'hit point')} in all. From Reserves or "
            "Disengaged you reach every friend; any deeper, only yourself and your group."
        )
    return [Text(" ".join(lines), "note")]


def group_fellows(scenario: BattleScenario, hero: int) -> list[str]:
    """The names of the other heroes in this one's group."""
    leader = leader_of(scenario, hero)
    return [
        other.name
        for place, other in enumerate(scenario.heroes)
        if place != hero and leader_of(scenario, place) == leader
    ]


def level_card(scenario: BattleScenario, level: Engagement, stakes: HeroStakes, chosen: bool = False) -> Card:
    return stakes_card(scenario, spoken(level), PLACES[level], stakes, chosen)


def mix_card(scenario: BattleScenario, mix: Tactics, stakes: HeroStakes, chosen: bool) -> Card:
    """The card for a plan whose engagement changes with the tide."""
    places = [f"{capitalised(tides)}: {spoken(level)}." for level, tides in tides_at_each_level(mix).items()]
    card = stakes_card(scenario, "Your mix", "As the battle goes", stakes)
    return Card([*card.blocks, Text(" ".join(places), "note")], chosen)


def stakes_card(
    scenario: BattleScenario, title: str, aside: str, stakes: HeroStakes | Plan, chosen: bool = False
) -> Card:
    """One way to fight: the chance to fall, the reward, and the army's chance to win."""
    wins = Span(f"we win {chance(stakes.army_wins).main}", "allies", "flag", "bold")
    reward = Span(reward_words(scenario, stakes), "gold", "star", "bold")
    heading = Line([Span(title, style="name"), Span(aside, "quiet", style="aside")])
    blocks: list[Block] = [heading, Dots(stakes.down.value, falls_words(stakes.down)), Line([reward, wins])]
    if stakes.friends_down:
        blocks.append(Line([Span(f"each friend falls {chance(stakes.friends_down).main}", "hale", "healing", "bold")]))
    return Card(blocks, chosen)


def falls_words(down: Estimate) -> str:
    often = how_often(down)
    return {"never": "Never falls", "certain": "Certain to fall"}.get(often, f"Falls {often}")


def reward_words(scenario: BattleScenario, stakes: HeroStakes | Plan) -> str:
    if not scenario.rules.xp_per_reputation:
        return f"about {stakes.mean_reputation.value:.1f} Reputation"
    return f"about {_roughly(stakes.mean_xp.value):,} XP"


def _roughly(amount: float) -> int:
    """The amount to two significant figures, since no one battle will give just the mean."""
    digits = len(str(int(abs(amount))))
    return int(round(amount, min(2 - digits, 0)))


def plan_in_words(plan: Tactics) -> Bullets:
    return Bullets(plan_words(plan, "duel with a champion", "heroic chance (a gambit)"))


def best_plan(frontier: Frontier, most_risk: float) -> list[Block]:
    """The plan that earns most within the risk, or else the safest found."""
    plan, scenario = frontier.best_or_safest(most_risk), frontier.scenario
    blocks: list[Block] = []
    title = "Best plan found"
    if not frontier.best(most_risk):
        title = "Safest plan found"
        blocks.append(Text(none_so_safe(frontier), "warning"))
    card = stakes_card(scenario, title, f"of {frontier.searched:,} tried", plan)
    return [*blocks, Card([*card.blocks, plan_in_words(plan.tactics)], chosen=True)]


def company(scenario: BattleScenario, found: Mapping[str | None, HeroStakes]) -> list[Card]:
    """A card for the hero alone, and one for each ally that they might stand with."""
    return [stakes_card(scenario, f"With {ally}" if ally else "Alone", "", stakes) for ally, stakes in found.items()]


def why_pairs_win_less(scenario: BattleScenario) -> list[Block]:
    """The reason that a group lowers its army's chance, under the rules in which it does."""
    if not scenario.rules.deeds:
        return []
    return [
        Text(
            "Why the army may win less often: glory lifts its next roll, and a pair earns one pot of glory where two "
            "heroes apart earn two."
        )
    ]


def gambit_cards(scenario: BattleScenario, worths: Sequence[GambitWorth]) -> list[Card]:
    """What saying yes to each gambit changes, in the battles where it is offered."""
    cards, when = [], Text("In those battles, if you say yes:", "note")
    for worth in sorted(worths, key=lambda worth: worth.xp.value, reverse=True):
        offered = f"In {how_often(worth.offered, 'battle')}"
        heading = Line([Span(worth.name, style="name"), Span(offered, "quiet", style="aside")])
        effects = [
            Span(_glory(scenario, worth), "gold", "star", "bold"),
            Span(_change_in_a_hundred(worth.down, "you fall"), "danger", "heart_broken"),
            Span(_change_in_a_hundred(worth.army_wins, "we win"), "allies", "flag"),
        ]
        rules = Folded("What it asks of you", [Bullets(terms(scenario.known_gambits[worth.id]))])
        cards.append(Card([heading, when, *(Line([effect]) for effect in effects), rules]))
    return cards


def _glory(scenario: BattleScenario, worth: GambitWorth) -> str:
    in_xp = scenario.rules.xp_per_reputation > 0
    gain = worth.xp if in_xp else worth.reputation
    more = "more" if gain.value > 0 else "less"
    if gain.within_noise:
        return "About the same reward"
    if not in_xp:
        return f"About {abs(gain.value):.1f} {more} Reputation"
    return f"About {_roughly(abs(gain.value)):,} {more} XP"


def _change_in_a_hundred(gain: Estimate, what: str) -> str:
    """A change in a chance as words: "You fall 3 times more in 100"."""
    points = round(abs(gain.value) * 100)
    if gain.within_noise or not points:
        return capitalised(f"{what} about as often")
    return capitalised(f"{what} {counted(points, 'time')} {'more' if gain.value > 0 else 'fewer'} in 100")
