"""The battle at the table that this tab has open, and the one way in which it changes."""

from collections.abc import Callable
from dataclasses import dataclass, replace
from typing import Any
from zlib import crc32

from warcouncil.lazy import cached_property
from warcouncil.pages.kit.session import session
from warcouncil.pages.kit.widgets import button
from warcouncil.pages.kit.work import remembered
from warcouncil.pages.table.sharing.link import store
from warcouncil.reports.blocks.pieces import Span
from warcouncil.server.store.games import players_view_of
from warcouncil.server.store.refusals import StaleError
from warcouncil.server.store.state import MOVED_ON, Action, SharedTable, played
from warcouncil.table import moves as mv
from warcouncil.table.game import Game
from warcouncil.table.hero_ids import renumbered
from warcouncil.table.questions import AskGambit, AskOrders
from warcouncil.table.saves.format_2 import game_from_token, game_to_token
from warcouncil.table.view import View, gm_view, has_secrets, players_view

PLAYERS_SCREEN = "players"  # the address's `screen` while the GM has turned the page to the players
_NOBODY_GOES = "nobody goes"  # the choice that holds an offer which the GM has refused for every unit
_STEP = "step "  # starts the name of each choice that lasts only for one step


def current_game() -> Game:
    """The game in the address. A damaged one raises."""
    token = session().view.table
    return remembered(("game", token), lambda: game_from_token(token))


def token_of(game: Game) -> str:
    """The game's token, which this tab will then not need to read back."""
    token = game_to_token(game)
    remembered(("game", token), lambda: game)
    session().choices.setdefault("asked", None)  # whoever begins or plays a battle has asked for the work
    return token


def step_of(game: Game) -> str:
    """A tag for the question that the game waits at. Orders leave it as it is, so they can come in any order."""
    moves = [move for move in game.moves if not isinstance(move, mv.Order | mv.OwnDice)]
    return f"{len(game.turns)}-{crc32(repr(moves).encode()):x}"


def act(step: str, action: Action) -> None:
    """Plays a move, undoes or redoes, unless the battle has left the `step` for which its control was drawn.

    Every change to a running battle comes through here. One that is refused raises, and changes nothing.
    """
    before = current_game()
    try:
        if step != step_of(before):
            raise StaleError(MOVED_ON)
        after = store(action) or played(before, action)
    except StaleError as error:
        session().notices.append(str(error))
        return
    put_on_screen(after, token_of(after))


def _offer_of(game: Game, offer: AskGambit) -> tuple[object, ...]:
    """What two offers of one gambit share, if they are made in the same turn of the same battle."""
    return game.seed, game.timeline, offer.gambit.id


def _refuse_if_nobody_goes() -> None:
    while refused := session().choices.get(_NOBODY_GOES):
        game = current_game()
        offer = view_of(game, for_players=False).question
        if not (isinstance(offer, AskGambit) and _offer_of(game, offer) == refused):
            return
        act(step_of(game), mv.TakeGambit(hero=offer.who[0], gambit=offer.gambit.id, yes=False))
        if current_game() == game:  # another screen has answered first
            return


def put_on_screen(game: Game, token: str, *, keeping_forms: bool = False) -> None:
    """Makes it this tab's game. At a new step the widgets start afresh, unless the GM is `keeping_forms` open."""
    current, before = session(), current_game()
    remembered(("game", token), lambda: game)
    # The other pages follow a correction, unless they hold edits of their own.
    scenario = game.prepared if current.view.scenario == before.prepared else current.view.scenario
    current.update(table=token, scenario=scenario)
    if keeping_forms:
        current.choices[_STEP] = step_of(game)
    elif step_of(game) != step_of(before):
        current.redraw()


def view_of(game: Game, *, for_players: bool, with_stakes: bool = True) -> View:
    """A view whose forecast is worked out once, however often the page is drawn or the step is undone and redone."""
    viewer = players_view if for_players else gm_view
    return remembered((viewer, with_stakes, replace(game, undone=())), lambda: viewer(game, with_stakes=with_stakes))


@dataclass(frozen=True)
class Table:
    """The battle as one drawing of the page sees it. Its controls act only at the step that they were drawn for."""

    game: Game
    for_players: bool = False
    shared: SharedTable | None = None  # if the players have been invited

    @cached_property
    def step(self) -> str:
        return step_of(self.game)

    @cached_property
    def view(self) -> View:
        if self.shared and self.for_players:
            return players_view_of(self.shared.token)
        view = view_of(self.game, for_players=self.for_players)
        if self.shared and not has_secrets(self.game):  # the forecast that the phones are shown is the true one
            # It is fetched now: from inside `View.forecast`, which holds a lock, that could deadlock with a phone.
            forecast = players_view_of(self.shared.token).forecast
            return replace(view, _forecast=lambda: forecast)
        return view

    @cached_property
    def as_players_see_it(self) -> View:
        if self.shared:
            return players_view_of(self.shared.token)
        return self.view if self.for_players else view_of(self.game, for_players=True, with_stakes=False)

    def act(self, action: Action) -> None:
        """Takes a move whose heroes are numbered as in `view`, which for the players leaves the secret ones out."""
        if self.for_players and isinstance(action, mv.Move):
            known = [hero.name for hero in self.view.scenario.heroes]
            everyone = [hero.name for hero in view_of(self.game, for_players=False).scenario.heroes]
            action = renumbered(action, lambda hero: everyone.index(known[hero]))
        act(self.step, action)
        if isinstance(action, mv.Move):
            _refuse_if_nobody_goes()
        else:
            session().choices.pop(_NOBODY_GOES, None)

    def refuse_for_everyone(self, offer: AskGambit) -> None:
        """Refuses the gambit, and does so again for each unit that it is offered to in this turn."""
        session().choices[_NOBODY_GOES] = _offer_of(self.game, offer)
        self.act(mv.TakeGambit(hero=offer.who[0], gambit=offer.gambit.id, yes=False))

    def button(self, label: str, action: Action | Callable[[], Action], name: str = "", **options: Any) -> None:
        """A callable gives the action from the choices as they stand when the button is pressed."""

        def press() -> None:
            self.act(action() if callable(action) else action)

        button(label, press, f"{name or label} {self.step} {session().generation}", **options)

    def seat_of(self, *heroes: int) -> Span:
        """Whether the players of these heroes are ready. It has no words if none of them is on a phone."""
        names = {self.view.scenario.heroes[hero].name for hero in heroes}
        if not self.shared or not (seated := names.intersection(self.shared.seats)):
            return Span("")
        question = self.view.question
        if not (isinstance(question, AskOrders) and question.orders_of(*heroes)):
            return Span("Seated", "quiet")
        if seated.issubset(self.shared.ready):
            return Span("Ready", "hale", "check", "bold")
        return Span("Choosing…", "quiet", "smartphone")

    def forget_earlier_steps(self) -> None:
        choices = session().choices
        if choices.get(_STEP) != self.step:
            for name in [name for name in choices if name.startswith(_STEP)]:
                del choices[name]
            choices[_STEP] = self.step


def of_step(name: str) -> str:
    """The name for a choice that is forgotten once the step is played."""
    return _STEP + name


def chosen(name: str) -> Any:
    return session().choices[of_step(name)]
