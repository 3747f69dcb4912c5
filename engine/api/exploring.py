"""The way into the explorer, which needs the `jupyter` extra."""

from importlib.util import find_spec
from typing import Any

from warcouncil.api.arguments import AnyScenario, checked
from warcouncil.dice import MAX_SEED
from warcouncil.errors import WarCouncilError, within
from warcouncil.files.links.addresses import LOCAL
from warcouncil.scenario.data import Scenario


@checked
def _loaded(scenario: AnyScenario) -> Scenario:
    return scenario


def explore(scenario: AnyScenario, seed: int = 1, *, base: str = LOCAL) -> Any:
    """The explorer, as a widget for a notebook. Its link opens the app at `base`.

    Its `scenario` is what is on screen, and setting that moves the controls.
    """
    if not (find_spec("ipywidgets") and find_spec("anywidget")):
        raise WarCouncilError(
            "The explorer needs War Council's `jupyter` extra. Run `pip install ipywidgets anywidget`, or "
            '`pip install ".[jupyter]"` in its folder, and then restart Jupyter.'
        )
    from warcouncil.explorer.explorer import Explorer  # here, as nothing else needs the extra

    return Explorer(scenario, within("seed", seed, 0, MAX_SEED), base, _loaded)
