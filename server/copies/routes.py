"""The routes by which a browser keeps its copy of My battles. pages/library/server_copy.js is the other half.

POST my-battles/exchange   takes an `Offer` and gives a `Reply`
POST my-battles/erase      takes an `Offer` too, of which only the key counts

The key comes in the body, and no cookie is read. One is only set, for the page to read once its storage has been wiped:
Safari spares a cookie that the server has set, and some hosts pass none of ours on.
"""

from functools import partial
from typing import Literal

from starlette.concurrency import run_in_threadpool
from starlette.requests import Request
from starlette.responses import JSONResponse, Response
from starlette.routing import Route

from warcouncil.server.copies import limits
from warcouncil.server.copies.exchange import KeepBoth, Offer, Reply
from warcouncil.server.copies.store import Copies
from warcouncil.server.incoming import body_as, is_json, sender_of
from warcouncil.server.store.refusals import LimitError, UnavailableError

COOKIE = "warcouncil_battles"
_MOST_BYTES = 1_000_000  # of a request: its changes, with their quotes escaped, and its revisions
_HEADERS = {"Cache-Control": "no-store", "X-Content-Type-Options": "nosniff"}


def copy_routes(copies: Copies, base: str, keep_both: KeepBoth) -> list[Route]:
    """The routes under `base`, the app's path with a slash at each end."""

    async def respond(act: Literal["exchange", "erase"], request: Request) -> Response:
        if not is_json(request):  # or another site could have a key of its choosing put into the cookie
            return _refusal("Send JSON.", 415)
        if not (offer := await body_as(Offer, request, _MOST_BYTES)):
            return _refusal("The server could not read what this browser sent.", 422)
        who = sender_of(request, offer.key)
        try:
            if act == "erase":
                await run_in_threadpool(copies.erase, offer.key, who)
                reply = Reply(is_ended=True)
            else:
                reply = await run_in_threadpool(copies.exchange, offer, keep_both, who)
        except LimitError as error:
            return _refusal(str(error), 429)
        except UnavailableError:
            return _refusal("The server's database cannot be used just now.", 503)
        response = Response(reply.model_dump_json(), headers=_HEADERS, media_type="application/json")
        # Only the browser knows whether a proxy gave it https. The prefix stops a neighbouring site from setting this.
        secure = request.headers.get("origin", "").startswith("https:")
        name = f"__Host-{COOKIE}" if secure else COOKIE
        response.set_cookie(name, offer.key, limits.DAYS_KEPT * 86_400, secure=secure)
        return response

    return [
        Route(f"{base}my-battles/exchange", partial(respond, "exchange"), methods=["POST"]),
        Route(f"{base}my-battles/erase", partial(respond, "erase"), methods=["POST"]),
    ]


def _refusal(words: str, status: int) -> Response:
    return JSONResponse({"refusal": words}, status, _HEADERS)
