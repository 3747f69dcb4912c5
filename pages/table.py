"""Table: the battle run for real, step by step."""

from functools import partial

from warcouncil.pages.kit.display import show
from warcouncil.pages.kit.session import session
from warcouncil.pages.kit.widgets import button
from warcouncil.reports.papers import report
from warcouncil.scenario.battle import BattleScenario
from warcouncil.table.game import Game
from warcouncil.table.saving import game_from_token, game_to_token
from warcouncil.table.view import gm_view


def page(scenario: BattleScenario) -> None:
    address = session().view
    if not address.table:
        button("Begin the battle", partial(_keep, Game.begin(scenario, address.seed, address.number)))
        return
    game = game_from_token(address.table)
    view = gm_view(game)
    if view.legal_moves:
        button("Go on", lambda: _keep(game.play(view.legal_moves[0])))
    button("Undo", lambda: _keep(game.undo()), disabled=not game.can_undo)
    show(*report(view.record))


def _keep(game: Game) -> None:
    session().update(table=game_to_token(game))
