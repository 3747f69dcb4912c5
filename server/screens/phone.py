"""A player's phone at a shared table: picking a hero, then the battle and whatever it asks of that hero."""

from warcouncil.reports.blocks.document import Block, Folded, Heading, Text
from warcouncil.reports.blocks.hero import hero_name
from warcouncil.reports.blocks.pieces import Card, Span
from warcouncil.reports.narration.tale.passages import tale_blocks
from warcouncil.reports.narration.tale.phrasings import spoken_duration
from warcouncil.reports.table import questions as asking
from warcouncil.reports.table.ending import army_cards, hero_ends, outcome_blocks
from warcouncil.reports.table.latest import just_happened, own_arithmetic
from warcouncil.reports.table.standing import hero_card, odds, running_effects, track
from warcouncil.reports.table.tending import OTHER_CARE, patient_label
from warcouncil.reports.words import names
from warcouncil.server.screens.common import Drawing, all_hero_cards, latest_lines, waiting_for, what_is_asked
from warcouncil.server.screens.controls import Button, CareForm, DiceBox, JumpLink, SideBySide, move_request
from warcouncil.server.screens.orders import unit_orders
from warcouncil.server.store.seats import DeviceView
from warcouncil.table import questions as q
from warcouncil.table.view import View


def phone(device: DeviceView) -> Drawing:
    """All that a player's phone shows now."""
    view = device.view
    if view.step == "over":
        return Drawing(view.scenario.name, "", _ending(device))
    parts = {"notices": _notices(device)} if device.notices else {}
    parts["standing"] = [odds(view), track(view)]
    if device.mine:
        parts["own"] = [Card([hero_card(view, hero)]) for hero in device.mine]
    elif seats := _seats(device):
        parts["seats"] = [Heading("Who are you?", 2), *seats]
    if happened := just_happened(view, device.mine):
        parts["beats"] = happened
        if set(device.mine) & set(device.choosing):
            parts["own"].append(JumpLink("Your orders are below", "part-to-orders"))
            parts["to-orders"] = []
    else:
        parts["tale"] = latest_lines(view)
    if not isinstance(view.question, q.AskOrders):
        parts["question"] = _question(device)
    elif device.mine:
        parts |= _orders(device, view.question)
    parts["more"] = _more(device)
    return Drawing(_turn_title(view) if device.mine else view.scenario.name, "", parts)


def _notices(device: DeviceView) -> list[Block]:
    return [*(Text(notice, "warning") for notice in device.notices), Button("OK", {"dismiss": True})]


def _turn_title(view: View) -> str:
    """The page's title: the turn, and how long the battle has lasted."""
    return f"Turn {view.turn} · {spoken_duration(view.turn - 1)} in" if view.turn > 1 else "Turn 1"


def _ending(device: DeviceView) -> dict[str, list[Block]]:
    view, record = device.view, device.view.record
    everyone = range(len(record.heroes))
    stay = Text("Keep this page. If the war goes on, the next battle will show here.", "note")
    return {
        "outcome": [*outcome_blocks(record), *hero_ends(record, device.mine)],
        "beats": just_happened(view, device.mine),
        "ending": [
            *hero_ends(record, [hero for hero in everyone if hero not in device.mine]),
            army_cards(record),
            *tale_blocks(record),
        ],
        "more": [*_arithmetic(device), stay],
    }


def _arithmetic(device: DeviceView) -> list[Block]:
    sums = own_arithmetic(device.view, device.mine)
    return [Folded("Your arithmetic, turn by turn", sums)] if sums else []


def _seats(device: DeviceView) -> list[Block]:
    """A button for each allied hero whom this device does not play."""
    scenario, buttons = device.view.scenario, list[Block]()
    for place, hero in enumerate(scenario.heroes):
        state = device.view.record.latest.heroes[place]
        if place in device.mine or state.status == "left" or hero.side != "allies":
            continue
        name = hero_name(hero)
        if place in device.seated:
            buttons.append(Button([name, Span("Taken", "quiet")], None, "choice"))
        else:
            buttons.append(Button([name, Span(f"{state.hit_points} hp", "quiet")], {"sit": hero.name}, "choice"))
    if set(device.seated) - set(device.mine):
        buttons.append(Text("If your hero is taken, ask the GM to free the seat.", "note"))
    return buttons


def _orders(device: DeviceView, question: q.AskOrders) -> dict[str, list[Block]]:
    units = [unit for unit in question.units if set(unit.who) & set(device.mine)]
    parts = {f"orders-{unit.who[0]}": unit_orders(device, unit) for unit in units}
    if units:
        parts["ready"] = [_ready_button(device)]
    return parts | {"others": [Text(_who_is_ready(device), "note")]}


def _ready_button(device: DeviceView) -> Button:
    if set(device.mine) & set(device.choosing):
        return Button("Ready", {"ready": True}, "main", chosen=False)
    return Button([Span("You are ready", icon="check")], {"ready": False}, "main", chosen=True)


def _who_is_ready(device: DeviceView) -> str:
    if not device.choosing:
        return "Everyone is ready. Waiting for the GM."
    if others := [hero for hero in device.ready if hero not in device.mine]:
        return f"{names.heroes(device.view.scenario, others)} {'is' if len(others) == 1 else 'are'} ready"
    return "Nobody else is ready yet" if set(device.choosing) - set(device.mine) else ""


def _question(device: DeviceView) -> list[Block]:
    view, question = device.view, device.view.question
    if not device.is_asked:
        shown = what_is_asked(view, for_onlookers=True)
        waiting = [] if isinstance(question, q.AskDice) else [Text(waiting_for(view), "note")]
        return [Card(shown), *waiting] if shown else [*waiting]
    answers = list(asking.answers(view).items())
    if isinstance(question, q.AskDice):
        box = DiceBox(asking.dice_prompt(question), device.step_revision)
        rolls = [Button(label, move_request(move)) for move, label in answers]
        return [Card([*what_is_asked(view), box], chosen=True), *rolls]
    usual, _ = answers[0]
    buttons = [Button(label, move_request(move), "main" if move == usual else "plain") for move, label in answers]
    if isinstance(question, q.AskTending):
        patients = {patient: patient_label(view, patient) for patient in question.others}
        form = CareForm(move_request(usual), patients, question.amounts[0], question.left)
        return [Card(what_is_asked(view), chosen=True), *buttons, Folded(OTHER_CARE, [form])]
    return [Card([*what_is_asked(view), *asking.answers_stakes(view)], chosen=True), SideBySide(buttons)]


def _more(device: DeviceView) -> list[Block]:
    """The folds at the foot of the page."""
    view, blocks = device.view, _arithmetic(device)
    if view.scenario.heroes:
        blocks.append(Folded("Everyone", [all_hero_cards(device)]))
    if effects := running_effects(view):
        blocks.append(Folded("Running effects", effects))
    if view.turn > 1:
        blocks.append(Folded("The tale so far", tale_blocks(view.record)))
    if device.mine:
        own = [view.scenario.heroes[hero].name for hero in device.mine]
        leaving = [Button(f"Stop playing {name}", {"leave": name}) for name in own]
        blocks.append(Folded("Play another hero", [*_seats(device), *leaving]))
    return blocks
