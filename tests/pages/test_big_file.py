from types import SimpleNamespace

import pytest

from tests.samples import PARTY
from tests.server import jobs
from tests.server.test_workers import has_stopped
from warcouncil.analysis.batch import rows
from warcouncil.analysis.question import Question
from warcouncil.pages.kit import big_file
from warcouncil.server.workers.pool import pool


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


def test_a_file_is_made_whole_and_swept_away_afterwards(server):
    assert big_file.big_file([Question(jobs.echo, b"a"), Question(jobs.echo, b"b")])() == b"ab"
    assert len(server.swept) == 2


def test_the_workers_make_the_same_rows_as_the_command(server):
    assert big_file.big_file(rows.csv_questions(PARTY, 10, 7, "hero"))() == b"".join(
        rows.csv_pieces(PARTY, 10, 7, "hero")
    )


def test_closing_the_tab_stops_the_work(server, tmp_path):
    beat = tmp_path / "beat"
    server.is_active_session = lambda tab: not beat.exists()
    with pytest.raises(big_file.TabClosedError):
        big_file.big_file([Question(jobs.endless, beat)])()
    assert has_stopped(pool(), beat)


@pytest.mark.parametrize("each", ["battle", "hero"])
def test_the_rows_are_the_same_in_pieces_of_any_size(each, monkeypatch):
    [whole] = rows.csv_pieces(PARTY, 10, 7, each)
    monkeypatch.setattr(rows, "_AT_ONCE", 3 * (len(PARTY.heroes) + 1))
    pieces = list(rows.csv_pieces(PARTY, 10, 7, each))
    assert (len(pieces), b"".join(pieces)) == (4, whole)
