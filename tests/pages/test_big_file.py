from contextlib import ExitStack
from types import SimpleNamespace

import pytest

from tests.samples import PARTY
from warcouncil.analysis import rows
from warcouncil.pages.kit import big_file
from warcouncil.pages.kit.work import LONG_RUNS


@pytest.fixture
def server(monkeypatch):
    """Stands in for Streamlit, with one tab open."""
    server = SimpleNamespace(tabs={"ours"}, swept=[])
    server.is_active_session = server.tabs.__contains__
    server.media_file_mgr = SimpleNamespace(remove_orphaned_files=lambda: server.swept.append(True))
    monkeypatch.setattr(big_file.runtime, "get_instance", lambda: server)
    monkeypatch.setattr(big_file, "get_script_run_ctx", lambda: SimpleNamespace(session_id="ours"))
    monkeypatch.setattr(big_file.threading, "Timer", lambda delay, sweep: SimpleNamespace(start=sweep))
    return server


def take_free_slots(stack):
    taken = 0
    while LONG_RUNS.acquire(blocking=False):
        stack.callback(LONG_RUNS.release)
        taken += 1
    return taken


def test_a_file_is_made_whole_and_swept_away_afterwards(server):
    assert big_file.big_file(lambda: [b"a", b"b"])() == b"ab"
    assert len(server.swept) == 2


def test_closing_the_tab_stops_the_work_and_frees_its_slot(server):
    def pieces():
        yield b"a"
        server.tabs.clear()
        yield b"b"
        pytest.fail("the work went on")

    with pytest.raises(big_file.TabClosedError):
        big_file.big_file(pieces)()
    with ExitStack() as stack:
        assert take_free_slots(stack) == 2


def test_a_closed_tab_leaves_the_queue_for_a_slot(server):
    server.tabs.clear()
    with ExitStack() as stack:
        take_free_slots(stack)
        with pytest.raises(big_file.TabClosedError):
            big_file.big_file(list)()


@pytest.mark.parametrize("each", ["battle", "hero"])
def test_the_rows_are_the_same_in_pieces_of_any_size(each, monkeypatch):
    [whole] = rows.csv_pieces(PARTY, 10, 7, each)
    monkeypatch.setattr(rows, "_AT_ONCE", 3 * (len(PARTY.heroes) + 1))
    pieces = list(rows.csv_pieces(PARTY, 10, 7, each))
    assert (len(pieces), b"".join(pieces)) == (4, whole)
