"""What browsers can ask of a shared table. `Tables` decides who may do what; this only carries it over HTTP.

GET  join, screen              the page
GET  join/state, screen/state  its drawing, or nothing if the revision is still the one `seen`
POST join/state                a player's request, answered with the drawing and any refusal
GET  join/revision             just the revision, which wakes the GM's page

A drawing comes at once, and says if it `lacks_figures`. A GET that then says `figures` is also answered when they come.
One that says `wait` is held for a while, if there is nothing new.

A phone makes its own key, keeps it in its storage, and sends it in a header, because some hosts drop our cookies. Where
they do not, a cookie holds a copy, which the page hands back: Safari erases the storage after a week, but not that.
"""

from collections.abc import Awaitable, Callable
from dataclasses import replace
from functools import partial
from typing import Any

from pydantic import BaseModel, ConfigDict
from starlette.concurrency import run_in_threadpool
from starlette.requests import Request
from starlette.responses import HTMLResponse, JSONResponse, RedirectResponse, Response
from starlette.routing import Route

from warcouncil.errors import WarCouncilError
from warcouncil.reports.blocks.document import inner_html
from warcouncil.server.incoming import body_as, is_json, sender_of
from warcouncil.server.screens.big_screen import big_screen
from warcouncil.server.screens.news import News
from warcouncil.server.screens.page import POLICY, page
from warcouncil.server.screens.phone import phone
from warcouncil.server.store.keys import code_in, is_key
from warcouncil.server.store.refusals import GoneError, LimitError, NotAllowedError, StaleError, UnavailableError
from warcouncil.server.store.seats import DeviceView
from warcouncil.server.store.state import MOVED_ON
from warcouncil.server.store.tables import Tables, Visitor
from warcouncil.server.workers.pool import PAGE, Job, pool
from warcouncil.table.questions import AskDice
from warcouncil.table.saves.format_2 import read_move
from warcouncil.table.typed_dice import read_dice
from warcouncil.text import plain

COOKIE, KEY_HEADER = "warcouncil_seat", "Warcouncil-Seat"
_COOKIE_SECONDS = 400 * 86_400  # the longest that browsers allow
_MOST_BYTES = 4096  # of a request
_HEADERS = {
    "Cache-Control": "no-store",
    "Content-Security-Policy": POLICY,
    "Referrer-Policy": "no-referrer",
    "X-Content-Type-Options": "nosniff",
}
_STATUSES = {NotAllowedError: 403, GoneError: 404, StaleError: 409, LimitError: 429, UnavailableError: 503}
Endpoint = Callable[[Request], Awaitable[Response]]


class _Command(BaseModel):
    """What a phone posts: the revision that it has `seen`, and one thing to do."""

    model_config = ConfigDict(extra="forbid", strict=True)

    seen: int
    sit: str | None = None
    leave: str | None = None
    ready: bool | None = None
    dismiss: bool = False  # its notices
    dice: str | None = None  # as typed
    move: dict[str, Any] | None = None


def routes(tables: Tables, base: str, head: str) -> list[Route]:
    """The routes under `base`, the app's path with a slash at each end. `head` is HTML for the fonts and icon."""

    async def join(request: Request) -> Response:
        key = request.cookies.get(COOKIE, "")
        return HTMLResponse(page("join", head, key if is_key(key) else ""), headers=_HEADERS)

    async def screen(request: Request) -> Response:
        return HTMLResponse(page("screen", head), headers=_HEADERS)

    news = News(tables)

    async def revision(request: Request) -> Response:
        visitor, seen = _visitor(request), _seen(request)
        if await run_in_threadpool(tables.revision, visitor) == seen and "wait" in request.query_params:
            await news.wait(visitor.code, seen)
        return _json({"revision": await run_in_threadpool(tables.revision, visitor)})

    async def state(request: Request, *, to_play: bool) -> Response:
        visitor, seen = _visitor(request), _seen(request)
        look = partial(_what_is_new, tables, visitor, seen, to_play, "figures" in request.query_params)
        drawn, forecast = await run_in_threadpool(look)
        if not drawn and "wait" in request.query_params:
            await news.wait(visitor.code, seen, forecast)
            drawn, _ = await run_in_threadpool(look)
        response = _json(drawn) if drawn else Response(status_code=204, headers=_HEADERS)
        if to_play and not seen:
            # With no path of its own, the cookie is for `join` at whatever path the browser sees that.
            secure = request.url.scheme == "https"
            response.set_cookie(COOKIE, visitor.key, _COOKIE_SECONDS, path=None, secure=secure, httponly=True)
        return response

    async def send(request: Request) -> Response:
        if not (is_json(request) and (command := await body_as(_Command, request, _MOST_BYTES))):
            return _json({"refusal": "The server could not read that. Reload the page."}, 400)
        return await run_in_threadpool(_answer_command, tables, _visitor(request), command)

    return [
        Route(f"{base}join", join),
        Route(f"{base}join/state", _refusing(partial(state, to_play=True))),
        Route(f"{base}join/state", _refusing(send), methods=["POST"]),
        Route(f"{base}join/revision", _refusing(revision)),
        Route(f"{base}screen", screen),
        *(Route(f"{base}{name}/", partial(_without_the_slash, name)) for name in ("join", "screen")),
        Route(f"{base}screen/state", _refusing(partial(state, to_play=False))),
    ]


async def _without_the_slash(name: str, request: Request) -> Response:
    """Starlette's own redirect would give the path as we see it, and a proxy may have taken a prefix off that."""
    return RedirectResponse(f"../{name}?{request.url.query}")


def _visitor(request: Request) -> Visitor:
    code, key = request.query_params.get("r", ""), request.headers.get(KEY_HEADER, "")
    return Visitor(code, key, sender_of(request, key if is_key(key) else code_in(code)))


def _json(content: dict[str, Any], status: int = 200) -> Response:
    return JSONResponse(content, status, _HEADERS)


def _seen(request: Request) -> int:
    """The revision that the screen shows, or 0 for none."""
    seen = request.query_params.get("seen", "")
    return int(seen) if seen.isascii() and seen.isdigit() and len(seen) < 12 else 0


def _refusing(endpoint: Endpoint) -> Endpoint:
    """The endpoint, with any WarCouncilError sent as a refusal."""

    async def respond(request: Request) -> Response:
        try:
            return await endpoint(request)
        except WarCouncilError as error:
            return _refusal(error, {})

    return respond


def _refusal(error: WarCouncilError, drawn: dict[str, Any]) -> Response:
    return _json(drawn | {"refusal": plain(str(error))}, _STATUSES.get(type(error), 422))


def _what_is_new(
    tables: Tables, visitor: Visitor, seen: int, to_play: bool, wants_figures: bool
) -> tuple[dict[str, Any] | None, Job | None]:
    """The drawing, unless the screen has it already; and the forecast, if the screen is waiting for that."""
    if seen and not wants_figures and seen == tables.revision(visitor):
        return None, None
    device = tables.look(visitor, to_play=to_play)
    if device.revision == seen and (forecast := _forecast(visitor, device)) and not forecast.is_over:
        return None, forecast
    return _drawn(visitor, device, to_play=to_play), None


def _forecast(visitor: Visitor, device: DeviceView) -> Job | None:
    """Asks the workers for the players' forecast, dropping the last step's. None if the view already has it."""
    if device.view.forecast:
        return None
    screens = code_in(visitor.code)  # all that came by one link count as one visitor
    return pool().wait_for(screens, [pool().job_for(device.view.forecast_question, PAGE)])[0]


def _drawn(visitor: Visitor, device: DeviceView, *, to_play: bool = True) -> dict[str, Any]:
    """The JSON for a screen: its revision, its title, and the HTML of each part."""
    forecast = _forecast(visitor, device)
    lacks_figures = bool(forecast and not forecast.is_over)
    if forecast and (found := forecast.answer):
        device = replace(device, view=device.view.with_forecast(lambda asked: asked.read(found)))
    drawing = phone(device) if to_play else big_screen(device)
    return {
        "revision": device.revision,
        "step": device.step_revision,
        "lacks_figures": lacks_figures,
        "title": plain(drawing.title),
        "corner": drawing.corner,
        "parts": {name: inner_html(blocks) for name, blocks in drawing.parts.items()},
    }


def _answer_command(tables: Tables, visitor: Visitor, command: _Command) -> Response:
    """Carries out the command, and responds with the new drawing and any refusal."""
    try:
        _carry_out(tables, visitor, command)
    except (GoneError, LimitError, UnavailableError):
        raise
    except WarCouncilError as error:
        return _refusal(error, _drawn(visitor, tables.look(visitor)))
    return _json(_drawn(visitor, tables.look(visitor)))


def _carry_out(tables: Tables, visitor: Visitor, command: _Command) -> None:
    if command.sit is not None:
        tables.sit(visitor, command.sit)
    elif command.leave is not None:
        tables.leave(visitor, command.leave)
    elif command.ready is not None:
        tables.set_ready(visitor, command.ready, command.seen)
    elif command.dismiss:
        tables.dismiss_notices(visitor)
    elif command.dice is not None:
        device = tables.look(visitor)
        if command.seen < device.step_revision or not isinstance(device.view.question, AskDice):
            raise StaleError(MOVED_ON)
        tables.play(visitor, read_dice(device.view.question, command.dice), command.seen)
    else:
        tables.play(visitor, read_move(command.move), command.seen)
