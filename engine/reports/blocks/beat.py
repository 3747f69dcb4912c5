"""A beat: one result at the table, drawn so that it can be taken in at a glance."""

from collections.abc import Sequence
from dataclasses import dataclass
from typing import NamedTuple

from warcouncil.reports.blocks.document import Block, Bullets, Folded, Piece, Text, inner_html
from warcouncil.reports.blocks.palette import Tone
from warcouncil.reports.blocks.pieces import Prose, Span, boxed, icon_html
from warcouncil.text import Html, joined

_SCORE = Html('<span class="{}"><b>{}</b> <bdi>{}</bdi></span>')
_TITLE = Html('<span class="{}">{}</span><span class="title">{}</span><span class="gist">{}</span>')
_FULL = Html('<div class="beat card {}" data-key="{}"><div class="top">{}</div>{}</div>')
_BRIEF = Html('<details class="beat"><summary class="top">{}</summary>{}</details>')


class Score(NamedTuple):
    """One side's total in a contest."""

    name: str
    total: int
    tone: Tone


@dataclass(frozen=True)
class Beat(Piece):
    """What happened, over what came of it and the sums behind both. A `brief` one is a line that unfolds."""

    title: str
    icon: str
    tone: Tone = "ink"
    is_major: bool = True  # it is more than a unit's everyday turn
    scores: Sequence[Score] = ()
    gist: Sequence[Span] = ()  # what came of it, in a few figures
    aloud: str = ""  # the GM's own words for it
    lines: Sequence[str] = ()
    arithmetic: Sequence[str] = ()
    brief: bool = False
    key: str = ""  # stays the same while the beat does, so that a screen can tell which are new

    def html(self) -> Html:
        gist = [Span(" to ".join(str(score.total) for score in self.scores))] if self.scores else []
        title = _TITLE.format(self.tone, icon_html(self.icon), self.title, inner_html([*gist, *self.gist]))
        body = inner_html(self._body())
        if self.brief:
            return _BRIEF.format(title, body + boxed("sums", [Bullets(self.arithmetic)] if self.arithmetic else []))
        scores = joined(_SCORE.format(score.tone, score.total, score.name) for score in self.scores)
        contest = Html('<div class="scores">{}</div>').format(scores) if scores else Html()
        sums = inner_html([Folded("The arithmetic", [Bullets(self.arithmetic)])] if self.arithmetic else [])
        return _FULL.format("major" if self.is_major else "", self.key, title, contest + body + sums)

    def _body(self) -> list[Block]:
        quoted: list[Block] = [Prose(self.aloud, aloud=True)] if self.aloud else []
        return [*quoted, Text(" ".join(self.lines))] if self.lines else quoted

    def in_words(self) -> list[Block]:
        scores = ", ".join(f"{score.name} {score.total}" for score in self.scores)
        return [Text(f"{self.title}: {scores}." if scores else f"{self.title}."), *self._body()]
