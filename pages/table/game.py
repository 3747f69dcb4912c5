"""The battle at the table that this tab has open, and the one way in which it changes."""

from collections.abc import Callable, Sequence
from dataclasses import dataclass
from functools import partial
from typing import Any

from warcouncil.lazy import cached_property
from warcouncil.pages.kit.answers import answer, show_later
from warcouncil.pages.kit.session import session
from warcouncil.pages.kit.state import State
from warcouncil.pages.kit.widgets import button
from warcouncil.pages.table.sharing.link import play_shared
from warcouncil.reports.blocks.document import Block
from warcouncil.reports.blocks.pieces import Span
from warcouncil.reports.table.moves import move_words
from warcouncil.server.store.games import game_in, players_view_of, token_of
from warcouncil.server.store.refusals import StaleError
from warcouncil.server.store.state import MOVED_ON, MoveOrUndo, SharedTable, played, step_of
from warcouncil.server.workers.pool import GLANCE
from warcouncil.table import moves as mv
from warcouncil.table.game import Game
from warcouncil.table.hero_ids import renumbered
from warcouncil.table.knowledge import PlayersKnowledge
from warcouncil.table.questions import AskGambit, AskOrders
from warcouncil.table.view import View, gm_view, has_secrets, players_view

_NOBODY_GOES = State[tuple[object, ...]]((), "battle")  # the offer that the GM has refused for every unit
_STEP = State("", "step")  # the one to which all state that lasts for a step belongs


def current_game() -> Game:
    """The game in the address. A damaged one raises."""
    return game_in(session().address.table)


def act(step: str, action: MoveOrUndo) -> None:
    """Plays a move, undoes or redoes, unless the battle has left the `step` for which its control was drawn.

    Every change to a running battle comes through here. One that is refused raises, and changes nothing.
    """
    before = current_game()
    try:
        if step != step_of(before):
            raise StaleError(MOVED_ON)
        after = play_shared(action) or played(before, action)
    except StaleError as error:
        session().notices.append(str(error))
        return
    put_on_screen(after, token_of(after))


def _offer_of(game: Game, offer: AskGambit) -> tuple[object, ...]:
    """What two offers of one gambit share, if they are made in the same turn of the same battle."""
    return game.seed, game.timeline, offer.gambit.id


def _refuse_if_nobody_goes() -> None:
    while refused := _NOBODY_GOES.get():
        game = current_game()
        offer = game.position.question
        if not (isinstance(offer, AskGambit) and _offer_of(game, offer) == refused):
            return
        act(step_of(game), mv.TakeGambit(hero=offer.who[0], gambit=offer.gambit.id, yes=False))
        if current_game() == game:  # another screen has answered first
            return


def put_on_screen(game: Game, token: str, *, keeping_forms: bool = False) -> None:
    """Makes it this tab's game. At a new step the widgets start afresh, unless the GM is `keeping_forms` open."""
    current, before = session(), current_game()
    # The other pages follow a correction, unless they hold edits of their own.
    follows = current.address.scenario == before.prepared != game.prepared
    scenario = game.prepared if follows else current.address.scenario
    current.update(table=token, scenario=scenario)
    if keeping_forms:
        _STEP.set(step_of(game))
    elif step_of(game) != step_of(before):
        current.redraw()


def with_forecast(view: View) -> View:
    """The view with its forecast, if that is there yet."""
    return view.with_forecast(partial(answer, limit=2 * GLANCE))


@dataclass(frozen=True)
class TablePage:
    """The battle as one drawing of the page sees it. Its controls act only at the step that they were drawn for."""

    game: Game
    for_players: bool = False
    shared: SharedTable | None = None  # if the players have been invited

    @cached_property
    def step(self) -> str:
        return step_of(self.game)

    @cached_property
    def view(self) -> View:
        """The GM's or the players' view, without its forecast: `show` adds that."""
        return self.as_players_see_it if self.for_players else gm_view(self.game)

    @cached_property
    def as_players_see_it(self) -> View:
        if self.shared:
            return players_view_of(self.shared.token)
        # The GM is shown no stakes but the true ones, and a forecast without any is quicker.
        return players_view(self.game, with_stakes=self.for_players or not self.has_secrets)

    @cached_property
    def has_secrets(self) -> bool:
        return has_secrets(self.game)

    def show(self, blocks: Callable[[View], Sequence[Block]]) -> None:
        """Shows these blocks of the view at once, and again when its forecast has been sampled."""
        show_later(lambda: blocks(with_forecast(self.view)))

    def act(self, action: MoveOrUndo) -> None:
        """Takes a move whose heroes are numbered as in `view`, which for the players leaves the secret ones out."""
        if self.for_players and isinstance(action, mv.Move):
            known = PlayersKnowledge(self.game.record, self.game.position.question).heroes
            action = renumbered(action, known.__getitem__)
        before = current_game()
        act(self.step, action)
        if isinstance(action, mv.Move):
            _refuse_if_nobody_goes()
            return
        _NOBODY_GOES.clear()
        if (after := current_game()) != before:
            done, without, with_it = ("Took back", after, before) if action == "undo" else ("Redid", before, after)
            if without.undone:
                words = move_words(without.undone[0], without, with_it, for_players=self.for_players)
                session().notices.append(f"{done} {words}.")

    def refuse_for_everyone(self, offer: AskGambit) -> None:
        """Refuses the gambit, and does so again for each unit that it is offered to in this turn."""
        _NOBODY_GOES.set(_offer_of(self.game, offer))
        self.act(mv.TakeGambit(hero=offer.who[0], gambit=offer.gambit.id, yes=False))

    def button(self, label: str, action: MoveOrUndo | Callable[[], MoveOrUndo], name: str = "", **options: Any) -> None:
        """A button that plays `action`. If that is a function, it is called at the press to make the move."""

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
        """Clears the forms of the last step, if the battle has moved on."""
        if _STEP.get() != self.step:
            session().forget("step")
            _STEP.set(self.step)
