"""The games that shared tables hold, each read and forecast once however many screens show it."""

import threading
from collections import OrderedDict

from warcouncil.server.store.limits import MOST_KILOBYTES
from warcouncil.server.store.refusals import TooBigError
from warcouncil.table.game import Game
from warcouncil.table.saves.format_2 import game_from_token, game_to_token
from warcouncil.table.view import View, players_view

_MOST_KEPT = 40


class _Kept:
    """A game and the players' view of it, each made when it is first wanted."""

    def __init__(self) -> None:
        self.game: Game | None = None
        self.view: View | None = None
        self.reading, self.forecasting = threading.Lock(), threading.Lock()


_kept: OrderedDict[str, _Kept] = OrderedDict()  # by token, the latest used last
_lock = threading.Lock()


def _kept_for(token: str) -> _Kept:
    with _lock:
        kept = _kept.setdefault(token, _Kept())
        _kept.move_to_end(token)
        if len(_kept) > _MOST_KEPT:
            _kept.popitem(last=False)
        return kept


def token_to_store(game: Game) -> str:
    """The game's token, which this process will then not need to read back. Raises if it is too big to share."""
    token = game_to_token(game)
    if len(token) > MOST_KILOBYTES * 1024:
        raise TooBigError(f"This battle is past the limit of {MOST_KILOBYTES} KB for a shared table.")
    _kept_for(token).game = game
    return token


def game_in(token: str) -> Game:
    kept = _kept_for(token)
    with kept.reading:
        kept.game = kept.game or game_from_token(token)
        return kept.game


def players_view_of(token: str) -> View:
    """With its forecast made. Screens that ask at the same moment wait for the first one's."""
    kept = _kept_for(token)
    with kept.forecasting:
        if not kept.view:
            view = players_view(game_in(token))
            _ = view.forecast
            kept.view = view
        return kept.view
