"""Gets a page its sampled figures without holding up its drawing.

A page draws what it has, asks the workers for the rest, and ends. The browser then runs the fragment `_await`, which
waits for answers and hands them to await.js for the page's slots. An answer that decides which controls or charts
there are has the whole page drawn again.
"""

import secrets
import time
from collections.abc import Iterator, Mapping, Sequence
from contextlib import contextmanager
from contextvars import ContextVar
from functools import partial

import streamlit as st
from streamlit.delta_generator import DeltaGenerator

from warcouncil.analysis.question import Question, T
from warcouncil.pages.kit.awaited import Asked, Blocks, PageQuestions
from warcouncil.pages.kit.browser import component
from warcouncil.pages.kit.display import element_of, note, problem
from warcouncil.pages.kit.session import Session, session, use_session
from warcouncil.pages.kit.widgets import button
from warcouncil.reports.blocks.bars import Provisional, Working
from warcouncil.reports.blocks.document import Block, inner_html
from warcouncil.server.workers.pool import GLANCE, NO_LIMIT, pool

Places = Mapping[DeltaGenerator, Blocks]

_AWAIT = component("kit/await.js")
_HEARTBEAT = 0.1  # seconds between looks at whether a newer drawing has begun
_BETWEEN_REPORTS = 0.4  # seconds, at the least, between two reports of progress
_TO_PAINT = 0.05  # seconds that a browser needs to paint a few blocks
_HEAD_START = 0.45  # the most seconds for which the rest of a page waits for its first sampled figure
_MARKER = '<p class="awaiting unseen" role="status">Working out the figures…</p>'
_drawing: ContextVar[PageQuestions] = ContextVar("drawing")


def answer(question: Question[T], limit: float = GLANCE) -> T | None:
    """The answer if it is there. If not, it asks for it, with up to `limit` of the page's budget, and gives None."""
    drawing = _drawing.get()
    if not (asked := drawing.asked.get(question.key)):
        asked = drawing.asked[question.key] = Asked(pool().job_for(question, _take_from_budget(drawing, limit)))
    is_over = asked.job.is_over  # read first, as the answer may come at any moment
    if (found := asked.job.answer) is not None:
        return question.read(found)
    if is_over:
        drawing.failures += 1
    else:
        drawing.misses += 1
        asked.is_awaited = True
        asked.redraws_the_page |= not drawing.filling_a_slot
    return None


def is_asked(question: Question[T]) -> bool:
    """Whether this drawing has already asked the workers for it."""
    return question.key in _drawing.get().asked


def _take_from_budget(drawing: PageQuestions, limit: float) -> float:
    """The most work that a new question may take, which is deducted from the page's budget."""
    if limit == NO_LIMIT or session().waiting.unlimited_on == _page_and_battle():
        return NO_LIMIT
    limit = min(limit, drawing.budget)
    drawing.budget -= limit
    return limit


def _page_and_battle() -> tuple[object, ...]:
    return session().page, session().openings


def show_later(blocks: Blocks) -> DeltaGenerator:
    """Shows `blocks()` now, and again in the same place as the answers that it asks for arrive. Gives its element."""
    drawing = _drawing.get()
    misses = drawing.misses
    drawn = _slot_blocks(drawing, blocks)
    if drawing.misses > misses:
        return _slot(drawing, blocks, drawn)
    return element_of(drawn) if drawn else st.empty()  # so that the widgets below it keep their places


def show_first(containers: Places) -> None:
    """Shows each `blocks()` in its container as `show_later` would, but after an edit gives them a head start.

    The browser paints nothing while a page's widgets are streaming in, which takes longer than the answer does. So
    the rest of the page, which is on screen already, is held back for a moment. Call it before any other question.
    """
    drawing = _drawing.get()
    # The second drawing replaces these. An `st.empty` would serve, but it blanks the old figures until it is filled.
    elements = _show_each(containers)
    if not drawing.awaited or session().just_arrived:
        return
    time.sleep(_TO_PAINT / 2)
    awaited, deadline = drawing.awaited, time.monotonic() + _HEAD_START
    first = awaited[0]  # by itself, as on a small machine one busy worker slows another
    _wait([first], 0)
    while first.job.worker and time.monotonic() < deadline:  # it has none once it is over, or while all are busy
        _wait([first], _HEARTBEAT)
    if first.job.answer:
        drawing.slots.clear()
        for asked in awaited:
            asked.is_awaited = False
        _show_each(elements)
        time.sleep(_TO_PAINT)


def _show_each(places: Places) -> Places:
    """Shows each `blocks()` in its place. Gives them again, by the elements that were drawn."""
    elements = {}
    for place, blocks in places.items():
        with place:
            elements[show_later(blocks)] = blocks
    return elements


def _slot(drawing: PageQuestions, blocks: Blocks, for_now: Sequence[Block]) -> DeltaGenerator:
    slot_id = f"slot-{secrets.token_hex(6)}"  # new each time, so that the browser never keeps an old filling
    drawing.slots[slot_id] = blocks
    return element_of(for_now, slot_id)


def _slot_blocks(drawing: PageQuestions, blocks: Blocks) -> Sequence[Block]:
    failures, drawing.filling_a_slot = drawing.failures, True
    try:
        drawn = blocks()
    finally:
        drawing.filling_a_slot = False
    if drawing.failures > failures:  # so nothing is on its way
        return [block for block in drawn if not isinstance(block, Working | Provisional)]
    return drawn


def worked_out(question: Question[T], limit: float = GLANCE, *, ask: str = "") -> T | None:
    """The answer, or None with a progress bar in its place. With `ask`, it waits for a button that has that label."""
    drawing = _drawing.get()
    with st.container():  # one slot whatever is shown, so that the widgets below it keep their places
        if ask and not was_pressed_for(question) and question.known() is None:
            button(ask, partial(note_button_press, question), f"ask {question.work.__name__}", type="primary")
            return None
        if (found := answer(question, NO_LIMIT if ask else limit)) is not None:
            return found
        asked = drawing.asked[question.key]
        if asked.job.is_too_big:
            _offer_to_lift_budget(drawing)
        elif not asked.job.error:
            _slot(drawing, lambda: [Working(asked.job.progress)], [Working(asked.job.progress)])
    return None


def note_button_press(question: Question[T]) -> None:
    """Notes that a button has asked for this question."""
    session().waiting.pressed_for = question.key


def was_pressed_for(question: Question[T]) -> bool:
    return session().waiting.pressed_for == question.key


def forget_button_press() -> None:
    session().waiting.pressed_for = ""


def _offer_to_lift_budget(drawing: PageQuestions) -> None:
    def lift_the_budget() -> None:
        session().waiting.unlimited_on = _page_and_battle()

    if not drawing.has_offered:
        drawing.has_offered = True
        note("This is a lot of work, so some figures wait until you ask.")
        button("Work it out", lift_the_budget, type="primary")


def steady_container(name: str) -> DeltaGenerator:
    """A container that keeps its last height while something in it is `worked_out`, so that nothing below it moves."""
    return st.container(key=f"room-{name}")


@contextmanager
def awaiting_answers() -> Iterator[None]:
    """Lets the page that is drawn within ask questions. They replace any that this tab asked before."""
    current = session()
    drawing = current.waiting.drawing = PageQuestions()
    _drawing.set(drawing)
    troubles = st.container(key="troubles")
    yield
    _wait(drawing.awaited, 0)  # only now, as busy workers would slow the drawing on a small machine
    with troubles:
        for error in dict.fromkeys(asked.job.error for asked in drawing.asked.values() if asked.job.error):
            problem(error)
        if any(asked.job.is_too_big for asked in drawing.asked.values()):
            _offer_to_lift_budget(drawing)
    with st.container(key="awaiting"):
        _await(current, drawing)  # even with nothing to wait for, as Streamlit ignores a request to a missing fragment


@st.fragment
def _await(current: Session, drawing: PageQuestions) -> None:
    """Places await.js, which reruns this fragment while answers are due. Each rerun waits and fills the slots."""
    marker = st.empty()
    asked_with = st.session_state.get("await", {}).get("ticket")
    if asked_with and current.is_behind():  # a press or edit in the same instant came along with this request
        st.rerun()
    if drawing.ticket and asked_with == drawing.ticket:
        marker.html(_MARKER)
        use_session(current)
        _drawing.set(drawing)
        _wait_for_news(drawing.awaited)
        _take_in_answers(drawing)
    if drawing.ticket:
        marker.html(_MARKER)
    else:
        marker.empty()
    _AWAIT(key="await", data={"ticket": drawing.ticket, "filled": drawing.filled}, on_ticket_change=lambda: None)


def _wait_for_news(awaited: Sequence[Asked]) -> None:
    """Returns once one of the jobs is over, or has made progress for a while."""
    began, progress = time.monotonic(), [asked.job.progress for asked in awaited]
    while not any(asked.job.is_over for asked in awaited):
        if time.monotonic() > began + _BETWEEN_REPORTS and progress != [asked.job.progress for asked in awaited]:
            return
        _wait(awaited, _HEARTBEAT)


def _wait(awaited: Sequence[Asked], seconds: float) -> None:
    """Has the workers get on with these questions, and no others of this tab's, until one is over or the time is up."""
    st.session_state.get("await")  # Streamlit stops this run here, if a newer one has begun
    jobs = pool().wait_for(session().waiting.visitor, [asked.job for asked in awaited], seconds)
    for asked, job in zip(awaited, jobs, strict=True):
        asked.job = job


def _take_in_answers(drawing: PageQuestions) -> None:
    """Fills the slots, unless an answer has come that they cannot show, or a failure that the page must explain."""
    for asked in drawing.awaited:
        if asked.job.is_over:
            if asked.redraws_the_page or asked.job.answer is None:
                st.rerun()
            asked.is_awaited = False
    drawing.filled = {slot_id: inner_html(_slot_blocks(drawing, blocks)) for slot_id, blocks in drawing.slots.items()}
    drawing.rounds += 1
