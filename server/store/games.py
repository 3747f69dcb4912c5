"""The games that tokens hold, each read once however many tabs and screens show it."""

import threading
from dataclasses import dataclass

from cachetools import LRUCache, cached

from warcouncil.lazy import cached_property
from warcouncil.server.store.limits import MOST_KILOBYTES
from warcouncil.server.store.refusals import TooBigError
from warcouncil.table.game import Game
from warcouncil.table.saves.format_2 import game_from_token, game_to_token
from warcouncil.table.view import View, players_view

_MOST_KEPT = 60


@dataclass
class _CachedGame:
    game: Game

    @cached_property
    def players_view(self) -> View:
        return players_view(self.game)


_kept: LRUCache[str, _CachedGame] = LRUCache(_MOST_KEPT)  # by token
_changing = threading.Condition()


@cached(_kept, key=lambda token: token, condition=_changing)
def _read(token: str) -> _CachedGame:
    return _CachedGame(game_from_token(token))


def token_of(game: Game) -> str:
    """The game's token, which this process will then not need to read back."""
    token = game_to_token(game)
    with _changing:
        _kept.setdefault(token, _CachedGame(game))
    return token


def token_to_store(game: Game) -> str:
    """The game's token, as `token_of` gives it. Raises if the game is too big to share."""
    if len(token := token_of(game)) > MOST_KILOBYTES * 1024:
        raise TooBigError(f"This battle is past the limit of {MOST_KILOBYTES} KB for a shared table.")
    return token


def game_in(token: str) -> Game:
    """The game that a token holds. Raises if the token is damaged."""
    return _read(token).game


def players_view_of(token: str) -> View:
    """The players' view of the game that a token holds, without its forecast."""
    return _read(token).players_view
