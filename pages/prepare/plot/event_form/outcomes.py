"""The second half of an event's sentence: what it does."""

from functools import partial

from warcouncil.pages.kit.controls import field_control
from warcouncil.pages.prepare.plot.event_form.declared import OwnLines, check_lines, declared_lines
from warcouncil.pages.prepare.plot.event_form.sentence import EventEditor, Offers, add_clause_buttons, clause
from warcouncil.scenario.armies import Champion
from warcouncil.scenario.edits.events import unused_name
from warcouncil.scenario.effects import ARMY_EFFECTS, BATTLE_EFFECTS, Effect
from warcouncil.scenario.fields import limit
from warcouncil.scenario.heroes import SIDES, Side
from warcouncil.scenario.plot.events import EVENT_EFFECTS

_EFFECTS = ARMY_EFFECTS | BATTLE_EFFECTS | EVENT_EFFECTS


def effect_lines(editor: EventEditor) -> None:
    offers = []
    for key, each in _EFFECTS.items():
        paths = [(side, key) for side in SIDES] if key in ARMY_EFFECTS else [(key,)]
        offers.append(declared_lines(editor, each, paths) if each.line else _OWN_LINES[key](editor))
    add_clause_buttons(editor, "then", offers)


def _champions(editor: EventEditor) -> Offers:
    for side in SIDES:
        for place in range(len(editor.event.on(side).champions)):
            _champion(editor, side, place)
    newcomer = Champion(name=unused_name(editor.scenario, "A new champion"), attack_bonus=5)
    return {"A champion": {"enemy": {"champions": [*editor.event.enemy.champions, newcomer]}}}


def _champion(editor: EventEditor, side: Side, place: int) -> None:
    champions = editor.event.on(side).champions
    champion, others = champions[place], champions[:place] + champions[place + 1 :]
    target = partial(editor.target, side, "champions", place)

    def send_to(new: Side) -> None:
        editor.change({side: {"champions": others}, new: {"champions": [*editor.event.on(new).champions, champion]}})

    with clause(editor, f"{side} champion {place}", {side: {"champions": others}}) as line:
        line.box(target("name"), "Champion's name")
        line.words("joins")
        line.choice("Army", editor.armies(), side, send_to)
    with clause(editor, f"{side} champion {place} figures"):
        for key in ("attack_bonus", "damage_dice", "lives", "xp", "prize"):
            field_control(target(key), slider=False, help=None, width=220 if key == "prize" else 85)


def _track(editor: EventEditor) -> Offers:
    if not editor.event.track:
        return {"Victory Points": {"track": 1}}
    points, sign = abs(editor.event.track), 1 if editor.event.track > 0 else -1
    armies = dict(zip((1, -1), editor.armies().values(), strict=True))
    with clause(editor, "track", {"track": 0}) as line:
        most = limit(Effect.model_fields["track"], "le")
        line.number("Victory Points", points, 1, most, lambda points: editor.change({"track": points * sign}))
        line.words("Victory Point for" if points == 1 else "Victory Points for")
        line.choice("Army", armies, sign, lambda sign: editor.change({"track": points * sign}))
    return {}


def _gambits(editor: EventEditor) -> dict[str, str]:
    """The name of every gambit by its id, the GM's own first."""
    scenario = editor.scenario
    return {gambit.id: gambit.name for gambit in (*scenario.gambits, *scenario.known_gambits.values())}


def _offer(editor: EventEditor) -> Offers:
    if not (offer := editor.event.offer):
        return {"Offer a gambit": {"offer": next(iter(_gambits(editor)))}}
    heroes: dict[str | None, str] = {None: "any hero"}
    heroes |= {hero.name: hero.name for hero in editor.scenario.heroes if hero.side == "allies"}
    with clause(editor, "offer", {"offer": None, "offer_to": None}) as line:
        line.choice("Gambit", _gambits(editor), offer, lambda id_: editor.change({"offer": id_}))
        line.words("is offered to")
        line.choice("Offered to", heroes, editor.event.offer_to, lambda name: editor.change({"offer_to": name}))
    return {}


_OWN_LINES: OwnLines = {"champions": _champions, "track": _track, "offer": _offer}

check_lines(_EFFECTS, _OWN_LINES)
