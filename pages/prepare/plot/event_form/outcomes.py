"""The second half of an event's sentence: what it does."""

from collections.abc import Callable
from typing import Any, NamedTuple

from warcouncil.pages.prepare.plot.event_form.sentence import EventEditor, additions, clause
from warcouncil.reports.words.event_sentence import commander_words
from warcouncil.scenario.armies import Champion
from warcouncil.scenario.edits.events import unused_name
from warcouncil.scenario.effects import ArmyEffect, Effect
from warcouncil.scenario.fields import limit
from warcouncil.scenario.heroes import SIDES, Side


class _Amount(NamedTuple):
    """How the form words one of the numbers that an effect adds to an army."""

    label: str
    more: str
    fewer: str
    usual: int


_AMOUNTS = {
    "roll": _Amount("Army rolls", "added to every roll", "taken off every roll", 1),
    "fortifications": _Amount("Fortifications", "fortifications more", "fortifications fewer", -1),
    "size": _Amount("Soldiers", "soldiers more", "soldiers fewer", 500),
    "break_point": _Amount("Break point", "added to the break point", "taken off the break point", 1),
}
_OTHER: dict[Side, Side] = {"allies": "enemy", "enemy": "allies"}


def outcomes(editor: EventEditor) -> None:
    event = editor.event
    for key in _AMOUNTS:
        for side in SIDES:
            if getattr(event.on(side), key):
                _amount(editor, side, key)
    for side in SIDES:
        if event.on(side).commander_killed:
            _commander(editor, side)
        for place in range(len(event.on(side).champions)):
            _champion(editor, side, place)
    if event.track:
        _track(editor)
    if event.offer:
        _offer(editor, event.offer)
    if event.wins:
        _wins(editor, event.wins)
    additions(editor, "then", _unused_outcomes(editor))


def _unused_outcomes(editor: EventEditor) -> dict[str, dict[str, Any]]:
    scenario, event = editor.scenario, editor.event
    offers: dict[str, dict[str, Any]] = {}
    for key, amount in _AMOUNTS.items():
        if side := _free_side(editor, key):
            offers[amount.label] = {side: {key: amount.usual}}
    if not event.track:
        offers["Victory Points"] = {"track": 1}
    newcomer = Champion(name=unused_name(scenario, "A new champion"), attack_bonus=5)
    offers["A champion"] = {"enemy": {"champions": [*event.enemy.champions, newcomer]}}
    if side := _free_side(editor, "commander_killed"):
        offers["A commander dies"] = {side: {"commander_killed": True}}
    if not event.offer:
        offers["Offer a gambit"] = {"offer": next(iter(_gambits(editor)))}
    if not event.wins:
        offers["A side wins"] = {"wins": "allies"}
    return offers


def _free_side(editor: EventEditor, key: str) -> Side | None:
    """The first side to which the event does not yet do this."""
    return next((side for side in SIDES if not getattr(editor.event.on(side), key)), None)


def _sides_for(editor: EventEditor, side: Side, key: str) -> dict[Side, str]:
    """This side, and the other unless the event already does the same to it."""
    other = _OTHER[side]
    return editor.armies(leaving_out=other if getattr(editor.event.on(other), key) else None)


def _amount(editor: EventEditor, side: Side, key: str) -> None:
    amount, value = _AMOUNTS[key], getattr(editor.event.on(side), key)
    size, sign = abs(value), 1 if value > 0 else -1

    def set_to(value: int) -> None:
        editor.change({side: {key: value}})

    def give_to(new: Side) -> None:
        editor.change({side: {key: 0}, new: {key: value}})

    with clause(editor, f"{side} {key}", {side: {key: 0}}) as line:
        most = limit(ArmyEffect.model_fields[key], "le")
        line.number(amount.label, size, 1, most, lambda size: set_to(size * sign))
        line.choice("More or fewer", {1: amount.more, -1: amount.fewer}, sign, lambda sign: set_to(size * sign))
        line.words("for")
        line.choice("Army", _sides_for(editor, side, key), side, give_to)


def _commander(editor: EventEditor, side: Side) -> None:
    def kill(new: Side) -> None:
        editor.change({side: {"commander_killed": False}, new: {"commander_killed": True}})

    sides = _sides_for(editor, side, "commander_killed")
    with clause(editor, f"{side} commander", {side: {"commander_killed": False}}) as line:
        line.choice("Who is killed", {each: commander_words(editor.scenario, each) for each in sides}, side, kill)
        line.words("is killed")


def _champion(editor: EventEditor, side: Side, place: int) -> None:
    champions = editor.event.on(side).champions
    champion, others = champions[place], champions[:place] + champions[place + 1 :]

    def setter(key: str) -> Callable[[Any], None]:
        return lambda value: editor.change({side: {"champions": {place: {key: value}}}})

    def send_to(new: Side) -> None:
        editor.change({side: {"champions": others}, new: {"champions": [*editor.event.on(new).champions, champion]}})

    with clause(editor, f"{side} champion {place}", {side: {"champions": others}}) as line:
        line.text("Champion's name", champion.name, setter("name"))
        line.words("joins")
        line.choice("Army", editor.armies(), side, send_to)
    with clause(editor, f"{side} champion {place} figures") as line:
        for key in ("attack_bonus", "damage_dice", "xp", "prize"):
            line.field(Champion.model_fields[key], getattr(champion, key), setter(key))


def _track(editor: EventEditor) -> None:
    points, sign = abs(editor.event.track), 1 if editor.event.track > 0 else -1
    armies = dict(zip((1, -1), editor.armies().values(), strict=True))
    with clause(editor, "track", {"track": 0}) as line:
        most = limit(Effect.model_fields["track"], "le")
        line.number("Victory Points", points, 1, most, lambda points: editor.change({"track": points * sign}))
        line.words("Victory Point for" if points == 1 else "Victory Points for")
        line.choice("Army", armies, sign, lambda sign: editor.change({"track": points * sign}))


def _gambits(editor: EventEditor) -> dict[str, str]:
    """The name of every gambit by its id, the GM's own first."""
    scenario = editor.scenario
    return {gambit.id: gambit.name for gambit in (*scenario.gambits, *scenario.known_gambits.values())}


def _offer(editor: EventEditor, offer: str) -> None:
    heroes: dict[str | None, str] = {None: "any hero"}
    heroes |= {hero.name: hero.name for hero in editor.scenario.heroes if hero.side == "allies"}
    with clause(editor, "offer", {"offer": None, "offer_to": None}) as line:
        line.choice("Gambit", _gambits(editor), offer, lambda id_: editor.change({"offer": id_}))
        line.words("is offered to")
        line.choice("Offered to", heroes, editor.event.offer_to, lambda name: editor.change({"offer_to": name}))


def _wins(editor: EventEditor, side: Side) -> None:
    with clause(editor, "wins", {"wins": None}) as line:
        line.words("the battle ends in victory for")
        line.choice("Winner", editor.armies(), side, lambda side: editor.change({"wins": side}))
