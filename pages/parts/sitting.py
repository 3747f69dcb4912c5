"""The session's battle at the table: how a step is played, taken back and kept in the address."""

from collections.abc import Callable
from typing import Any

from warcouncil.analysis.budget import GLANCE, affordable
from warcouncil.pages.kit.session import session
from warcouncil.pages.kit.widgets import button
from warcouncil.pages.kit.work import allowed, remembered
from warcouncil.table.moves import Move
from warcouncil.table.saving import checked_size, replayed, sitting_to_token, unplayed_from_token
from warcouncil.table.sitting import Sitting

FORECAST_BATTLES = 4000
_STEP, _TURN = "step ", "turn "  # these start the names of choices that last only so long


def seated() -> Sitting | None:
    """The sitting in the address, or None while a heavy one waits to be asked for. A damaged one raises."""
    token = session().view.table
    sitting = remembered(("sitting", token), lambda: unplayed_from_token(token))
    if not allowed((replayed, sitting.scenario)):
        return None
    turn = replayed(sitting).position.battle.turn
    _forget_unless(_STEP, token)
    _forget_unless(_TURN, (sitting.scenario, sitting.seed, sitting.number, turn))
    return sitting


def _forget_unless(prefix: str, now: object) -> None:
    choices = session().choices
    if choices.get(prefix) != now:
        for name in [name for name in choices if name.startswith(prefix)]:
            del choices[name]
        choices[prefix] = now


def sit(sitting: Sitting, undone: tuple[Move, ...] = ()) -> None:
    token = sitting_to_token(checked_size(sitting))
    remembered(("sitting", token), lambda: sitting)
    session().update(table=token)
    session().redraw()
    session().choices["undone"] = token, undone
    session().choices.setdefault("asked", None)  # whoever plays a step has asked for the work


def undone_moves() -> tuple[Move, ...]:
    """What Redo would play, the next move first."""
    token, moves = session().choices.get("undone", ("", ()))
    return moves if token == session().view.table else ()


def of_step(name: str) -> str:
    """The name for a choice that is forgotten once the step is played."""
    return _STEP + name


def of_turn(name: str) -> str:
    """The name for a choice that outlasts a ruling or an undo, but not the turn."""
    return _TURN + name


def chosen(name: str) -> Any:
    return session().choices[of_step(name)]


def step_button(label: str, action: Callable[[], object], name: str = "", **options: Any) -> None:
    """A button that works only for the step at which it was drawn, so a second click cannot play another."""
    current = session()
    token = current.view.table

    def once() -> None:
        if current.view.table == token:
            action()

    button(label, once, of_step(f"{name or label} {current.generation}"), **options)


def move_button(label: str, sitting: Sitting, move: Move | Callable[[], Move], name: str = "", **options: Any) -> None:
    """A callable gives the move from the choices as they stand when the button is pressed."""
    step_button(label, lambda: sit(sitting.then(move() if callable(move) else move)), name, **options)


def forecast_battles(sitting: Sitting) -> int:
    return affordable(sitting.scenario, FORECAST_BATTLES, GLANCE)
