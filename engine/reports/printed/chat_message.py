"""The players' handout as one message for a chat. The larger the party, the less it says of each hero."""

from collections.abc import Sequence

from warcouncil.analysis.harvest import roller_labels, wounded_or_worse
from warcouncil.analysis.player.handout import HandoutFigures
from warcouncil.analysis.player.plans import current_plan
from warcouncil.analysis.player.risk import HeroStakes, held
from warcouncil.files.links.addresses import MAX_IN_CHAT
from warcouncil.files.links.plan_line import battle_number, plan_line
from warcouncil.reports.blocks.odds import OddsBar
from warcouncil.reports.odds.cells import chance
from warcouncil.reports.players import battle, harvest
from warcouncil.reports.printed.handout import Figures
from warcouncil.rules.harvest.exact import HarvestOdds
from warcouncil.scenario.base import spoken
from warcouncil.scenario.chart import ENGAGEMENTS
from warcouncil.text import as_chat, chat_length, listed, one_in, percent

_LEAST_BRIEFING = 350  # characters, for which the heroes' figures are shortened
_LEVELS = " / ".join(map(spoken, ENGAGEMENTS))
_FALLS = "To fall is to drop to 0 hit points, and not always to die."

Wording = list[str]  # a heading and then a line or paragraph for each hero, all safe for a chat


def chat_message(found: Figures) -> str:
    """The message, which is under `MAX_IN_CHAT` characters."""
    return _battle(found) if isinstance(found, HandoutFigures) else _series(found)


def _battle(found: HandoutFigures) -> str:
    scenario = found.scenario
    odds = f"Chance to win: {_odds(OddsBar.of(scenario, found.chances))}"
    heroes = [place for place, hero in enumerate(scenario.heroes) if hero.starting_hit_points]
    if not heroes:
        return _fitted(scenario.name, scenario.briefing, odds, [[]], "")

    def in_full(hero: int) -> str:
        lines = [f"- {spoken(level)}: {_card(found, stakes)}" for level, stakes in found.by_level[hero].items()]
        plan = current_plan(scenario, hero)
        if battle.chosen_level(plan) is None:
            lines.append(f"- Your mix, kept if you send nothing: {_card(found, found.as_planned[hero])}")
        orders = as_chat(listed(battle.other_orders(plan)))
        return "\n".join([f"{_bold(scenario.heroes[hero].name)}, if you {orders}:", *lines])

    def on_one_line(hero: int, *, with_reward: bool) -> str:
        cards = []
        for stakes in found.by_level[hero].values():
            reward = f", {battle.reward_words(scenario, stakes).removeprefix('about ')}" if with_reward else ""
            cards.append(f"{chance(stakes.down).main}{reward}")
        return f"{_bold(scenario.heroes[hero].name)}: {as_chat(' / '.join(cards))}"

    wordings = [
        [f"How deep will you go? {_FALLS}", *map(in_full, heroes)],
        [f"Your chance to fall, and your reward, at {_LEVELS}. {_FALLS}"]
        + [on_one_line(hero, with_reward=True) for hero in heroes],
        [f"Your chance to fall at {_LEVELS}. {_FALLS}", *(on_one_line(hero, with_reward=False) for hero in heroes)],
    ]
    plan = held(current_plan(scenario, heroes[0]), "engaged")
    example = plan_line(scenario.heroes[heroes[0]].name, plan, battle_number(scenario))
    reply = f"Send back a line like this, with your own hero and choice:\n{as_chat(example)}"
    return _fitted(scenario.name, scenario.briefing, odds, wordings, reply)


def _card(found: HandoutFigures, stakes: HeroStakes) -> str:
    falls, reward = battle.falls_words(stakes.down).lower(), battle.reward_words(found.scenario, stakes)
    return as_chat(f"{falls}, {reward}, we win {chance(stakes.army_wins).main}")


def _series(odds: HarvestOdds) -> str:
    scenario = odds.series.scenario
    rollers = list(enumerate(roller_labels(scenario)))
    if not rollers:
        return _bold(scenario.name)

    def in_full(roller: int, label: str) -> str:
        lines = [
            f"{clash.name}: {harvest.dice_words(clash, roller)} against DC {clash.dc}, "
            f"{harvest.wounded_words(clash, roller).lower()}, we win {percent(clash.won, exact=True)}"
            for clash in odds.clashes
        ]
        return "\n".join([_bold(label), *(f"- {as_chat(line)}" for line in lines)])

    def on_one_line(roller: int, label: str) -> str:
        clashes = (
            f"{harvest.dice_words(clash, roller)}, {percent(wounded_or_worse(clash, roller), exact=True)}"
            for clash in odds.clashes
        )
        return f"{_bold(label)}: {as_chat(' / '.join(clashes))}"

    def over_the_series(roller: int, label: str) -> str:
        return f"{_bold(label)}: {one_in(wounded_or_worse(odds.series, roller), exact=True)}"

    clashes = as_chat(" / ".join(f"{clash.name} (DC {clash.dc})" for clash in odds.clashes))
    wordings = [
        ["Each d20 that reaches the DC helps us to win, and each miss hurts you.", *(in_full(*r) for r in rollers)],
        [f"Your d20s, and your chance of wounds, in {clashes}.", *(on_one_line(*each) for each in rollers)],
        ["Your chance to be wounded or worse in some clash:", *(over_the_series(*each) for each in rollers)],
    ]
    reply = "You may roll a die more or fewer. Send back how many you will roll."
    return _fitted(scenario.name, "", _odds(harvest.odds_bar(odds)), wordings, reply)


def _odds(bar: OddsBar) -> str:
    sides = zip(bar.names, bar.chances or (), strict=True)
    return as_chat(", ".join(f"{name} {chance(wins).main}" for name, wins in sides))


def _bold(text: str) -> str:
    return f"**{as_chat(' '.join(text.split()))}**"


def _fitted(title: str, briefing: str, odds: str, wordings: Sequence[Wording], reply: str) -> str:
    """The first wording that leaves room for the briefing's start, with as much of the briefing as then fits."""
    briefing = "\n".join(paragraph.text for paragraph in battle.briefing_paragraphs(briefing))

    def message(wording: Wording, briefing_length: int) -> str:
        parts = [_bold(title), as_chat(_shortened(briefing, briefing_length)), odds, "\n".join(wording), reply]
        return "\n\n".join(filter(None, parts))

    def fits(wording: Wording, briefing_length: int) -> bool:
        return chat_length(message(wording, briefing_length)) < MAX_IN_CHAT

    shortest = wordings[-1]
    with_fewer = [[*shortest[:-left_out], f"The handout has {left_out} more."] for left_out in range(1, len(shortest))]
    wording = next((each for each in wordings if fits(each, _LEAST_BRIEFING)), None)
    wording = wording or next(each for each in (shortest, *with_fewer) if fits(each, 0))
    return message(wording, next(length for length in range(MAX_IN_CHAT, -1, -25) if fits(wording, length)))


def _shortened(text: str, length: int) -> str:
    """The text if it is no longer than this, or else its first words."""
    if len(text) <= length:
        return text
    start = text[:length]
    return f"{(start.rpartition(' ')[0] or start).rstrip()}…" if start else ""
