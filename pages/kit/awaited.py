"""What one drawing of a page has asked the workers for, and where the answers go."""

import secrets
from collections.abc import Callable, Sequence
from dataclasses import dataclass, field
from typing import NamedTuple

from warcouncil.analysis.stats import Estimate
from warcouncil.reports.blocks.document import Block
from warcouncil.server.workers.pool import PAGE, Job

Blocks = Callable[[], Sequence[Block]]


@dataclass
class Asked:
    """The job for one question, and how the page uses its answer."""

    job: Job
    is_awaited: bool = False  # something has been drawn without its answer, which may yet come
    redraws_the_page: bool = False  # or else its answer goes only into slots


@dataclass
class PageQuestions:
    """The questions that one drawing of a page has asked, and the slots that wait for their answers."""

    id: str = field(default_factory=lambda: secrets.token_hex(4))  # tells this drawing from the tab's others
    asked: dict[str, Asked] = field(default_factory=dict)  # by the question's key
    budget: float = PAGE  # the work that it may still start unasked
    slots: dict[str, Blocks] = field(default_factory=dict)  # by id; they are drawn again as answers arrive
    filled: dict[str, str] = field(default_factory=dict)  # the HTML that has since been sent for each
    rounds: int = 0  # how often the browser has come back for answers
    filling_a_slot: bool = False
    misses: int = 0  # how often an answer has been wanted, and was not there yet
    failures: int = 0  # the same, where it will not come
    has_offered: bool = False  # whether it shows the button that lifts the budget

    @property
    def awaited(self) -> list[Asked]:
        return [asked for asked in self.asked.values() if asked.is_awaited]

    @property
    def ticket(self) -> str:
        """What the browser must send to get more answers, or "" if none are to come."""
        return f"{self.id}-{self.rounds}" if self.awaited else ""


class LastSampledOdds(NamedTuple):
    """Each side's chance without and with the heroes, the last time that it was sampled."""

    battle: object  # identifies the battle that they are for
    alone: tuple[Estimate, Estimate]
    with_heroes: tuple[Estimate, Estimate]


@dataclass
class TabQuestions:
    """What one tab has asked of the workers, kept from one drawing to the next."""

    visitor: str = field(default_factory=lambda: secrets.token_hex(8))
    drawing: PageQuestions = field(default_factory=PageQuestions)  # the latest
    pressed_for: str = ""  # the key of the last question that a button asked for
    unlimited_on: object = None  # the page and battle for which the budget has been lifted
    last_sampled: dict[str, LastSampledOdds] = field(default_factory=dict)  # by the row of the board of odds
