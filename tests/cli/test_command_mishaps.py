"""The command when the world around it goes wrong: precious files, a full disk, Ctrl-C, a narrow encoding."""

import io
import os
import signal
import socket
import subprocess
import sys
import time
from concurrent.futures import ThreadPoolExecutor
from contextlib import contextmanager, redirect_stdout, suppress
from pathlib import Path
from urllib.request import urlopen

import pytest

import warcouncil as wc
from tests.browser.harness import free_port
from tests.command import exit_code
from tests.samples import PARTY
from warcouncil.analysis.batch.cores import on_many_cores, worker_count
from warcouncil.files.sheets.chart import chart_to_csv
from warcouncil.scenario.standard import standard_chart

COMMAND = [sys.executable, "-m", "warcouncil.cli"]
on_linux = pytest.mark.skipif(sys.platform != "linux", reason="uses /dev/full or /proc")


def run(line):
    return exit_code(*line.split())


@contextmanager
def started(command, **options):
    """The process, in a group of its own as at a terminal. The whole group ends with the block."""
    pipes = {"stdout": subprocess.PIPE, "stderr": subprocess.PIPE, "text": True}
    # A shell starts a background job with Ctrl-C ignored, and a child inherits that unless we have a handler.
    before = signal.signal(signal.SIGINT, signal.default_int_handler)
    try:
        process = subprocess.Popen(command, process_group=0, **pipes | options)
    finally:
        signal.signal(signal.SIGINT, before)
    with process:
        try:
            yield process
        finally:
            with suppress(ProcessLookupError):
                os.killpg(process.pid, signal.SIGKILL)


def wait_until(condition):
    deadline = time.monotonic() + 120
    while not condition():
        assert time.monotonic() < deadline
        time.sleep(0.01)


@pytest.fixture
def folder(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    wc.save(PARTY, "mine.toml")
    Path("party.csv").write_text("Name,Attack,AC,HP\nAda,3,15,30\n")
    Path("chart.csv").write_text(chart_to_csv(standard_chart()))
    Path("shortcut.csv").symlink_to("mine.toml")
    Path("twin.csv").hardlink_to("mine.toml")
    return tmp_path


@pytest.mark.parametrize(
    ("line", "message"),
    [
        ("mine.toml --csv mine.toml", "also the scenario"),
        ("mine.toml --heroes-csv ./mine.toml", "also the scenario"),
        ("mine.toml --csv shortcut.csv", "also the scenario"),
        ("mine.toml --csv twin.csv", "also the scenario"),
        ("even-field --csv mine.toml", "looks like a scenario"),
        ("mine.toml --party party.csv --heroes-csv party.csv", "also the party"),
        ("mine.toml --chart chart.csv --csv chart.csv", "also the chart"),
        ("mine.toml --csv rows.csv --heroes-csv ./rows.csv", "also the file for --csv"),
        ("mine.toml --csv rows.csv --heroes-csv none/rows.csv", "folder does not exist"),
        ("mine.toml --csv .", "it is a folder"),
        ("red-field --csv rows.csv", "applies only to A War Over Battles"),
    ],
)
def test_a_bad_output_is_refused_before_the_run_and_no_file_changes(line, message, folder, monkeypatch, capsys):
    before = {path: path.read_bytes() for path in folder.iterdir()}
    monkeypatch.setattr(wc, "simulate", lambda *args, **options: pytest.fail("the run began"))
    assert run(f"simulate {line}") == 2
    assert message in capsys.readouterr().err
    assert {path: path.read_bytes() for path in folder.iterdir()} == before


@on_linux
def test_rows_replace_an_old_file_or_go_down_a_pipe(folder):
    reading, writing = os.pipe()
    assert run(f"simulate {wc.link(PARTY)} --battles 3 --csv /dev/fd/{writing} --heroes-csv party.csv") == 0
    os.close(writing)
    with open(reading, encoding="utf-8-sig") as pipe:
        assert pipe.read().startswith("battle,winner,")
    assert len(Path("party.csv").read_text().splitlines()) == 1 + 3 * len(PARTY.heroes)


@on_linux
@pytest.mark.parametrize("line", ["odds even-field", "simulate even-field --battles 3 --csv /dev/full"])
def test_a_full_disk_gets_one_message(line, capsys):
    with open("/dev/full", "w") as full, redirect_stdout(full):
        assert run(line) == 2
    [message] = capsys.readouterr().err.splitlines()
    assert "No space left on device" in message


@on_linux
def test_python_adds_no_message_of_its_own_as_it_exits_on_a_full_disk():
    with open("/dev/full", "w") as full, started([*COMMAND, "scenarios"], stdout=full) as process:
        [message] = process.stderr.read().splitlines()
        assert (process.wait(), "No space left on device" in message) == (2, True)


def test_a_reader_that_leaves_early_gets_no_complaint():
    with started([*COMMAND, "scenarios"]) as process:
        process.stdout.close()
        assert process.stderr.read() == ""


@pytest.mark.parametrize(("library", "line"), [("numpy", "odds even-field"), ("streamlit", "--no-browser")])
def test_ctrl_c_while_a_library_loads_is_quiet(library, line):
    script = f"""
import signal, sys
sys.addaudithook(lambda event, args: event == "import" and args[0] == {library!r} and signal.raise_signal(2))
from warcouncil.cli import main
main()
"""
    with started([sys.executable, "-c", script, *line.split()]) as process:
        assert (process.communicate(timeout=120), process.returncode) == (("", ""), 130)


def is_importing(worker):
    # Until it runs a program of its own, a new process shows its parent's libraries.
    return "spawn_main" in Path(f"/proc/{worker}/cmdline").read_text() and (
        "numpy" in Path(f"/proc/{worker}/maps").read_text()
    )


@on_linux
def test_ctrl_c_while_the_workers_start_is_quiet():
    with started([*COMMAND, "simulate", "even-field", "--battles", "10000000", "--cores", "2"]) as process:

        def a_worker_is_importing():
            children = Path(f"/proc/{process.pid}/task/{process.pid}/children").read_text().split()
            return len(children) == 3 and is_importing(children[-1])

        wait_until(a_worker_is_importing)
        os.killpg(process.pid, signal.SIGINT)
        assert (process.communicate(timeout=120), process.returncode) == (("", ""), 130)


# Presses Ctrl-C at exact moments. The idle thread stands for NumPy's, any of which the system may hand a signal to.
PRESSING_CTRL_C = """
import multiprocessing.util, os, signal, threading, time
from concurrent.futures import Future

def press():
    os.killpg(0, signal.SIGINT)
    time.sleep(0.1)

def as_a_worker_is_launched(launch=multiprocessing.util.spawnv_passfds):
    def launch_and_press(path, arguments, files):
        pid = launch(path, arguments, files)
        if "--multiprocessing-fork" in arguments:
            press()
        return pid
    multiprocessing.util.spawnv_passfds = launch_and_press

def as_a_result_is_locked(result=Future.result):
    def press_and_wait(future, timeout):
        future._condition.acquire()
        press()
        future._condition.release()
        return result(future, timeout)
    Future.result = press_and_wait

def again_as_the_workers_stop(result=Future.result, join=threading.Thread.join):
    def press_and_join(thread):
        threading.Thread.join = join
        threading.Timer(0.05, press).start()
        join(thread)
    threading.Thread.join = press_and_join
    Future.result = lambda *arguments: press() or result(*arguments)

threading.Thread(target=threading.Event().wait, daemon=True).start()
{moment}()
from warcouncil.cli import main
main()
"""


@on_linux
@pytest.mark.parametrize("moment", ["as_a_worker_is_launched", "as_a_result_is_locked", "again_as_the_workers_stop"])
def test_ctrl_c_at_the_worst_moment_ends_the_command_and_its_workers_quietly(moment):
    script = PRESSING_CTRL_C.format(moment=moment)
    with started(
        [sys.executable, "-c", script, "simulate", "even-field", "--battles=10000000", "--cores=2"]
    ) as process:
        assert (process.communicate(timeout=60), process.returncode) == (("", ""), 130)


def test_a_program_that_handles_ctrl_c_itself_still_does_and_gets_every_result():
    heard = []
    before = signal.signal(signal.SIGINT, lambda number, frame: heard.append(number))
    try:
        with on_many_cores(abs, [-1, -2, 3], 2) as results:
            signal.raise_signal(signal.SIGINT)
            assert (heard, list(results)) == ([signal.SIGINT], [1, 2, 3])
    finally:
        signal.signal(signal.SIGINT, before)


def test_any_thread_can_spread_work_over_the_cores():
    def spread():
        with on_many_cores(abs, [-1, -2, 3], 2) as results:
            return list(results)

    with ThreadPoolExecutor() as threads:
        assert threads.submit(spread).result() == [1, 2, 3]


def test_windows_gets_no_more_workers_than_it_allows(monkeypatch):
    monkeypatch.setattr(sys, "platform", "win32")
    assert (worker_count(128, 84), worker_count(8, 84), worker_count(128, 5)) == (61, 8, 5)


@pytest.mark.parametrize("encoding", ["cp1252", "cp437", "ascii"])
def test_output_is_utf_8_whatever_the_stream_was_opened_as(encoding, folder, monkeypatch):
    wc.save(wc.BattleScenario(name="Łuck"), "mine.toml")
    for stream in ("stdout", "stderr"):
        monkeypatch.setattr(sys, stream, io.TextIOWrapper(io.BytesIO(), encoding, write_through=True))
    assert (run("balance mine.toml --target 10%"), run("odds Łuck")) == (0, 2)
    text = sys.stdout.buffer.getvalue().decode("utf-8")
    assert [part for part in ("Łuck", "flat bonus of −", " → ") if part not in text] == []
    assert "Łuck" in sys.stderr.buffer.getvalue().decode("utf-8")


# The browser is a stand-in that prints what it was asked to open.
SERVE = """
import webbrowser
webbrowser.open = lambda address: print("opened", address, flush=True)
from warcouncil.cli import main
main()
"""


def test_serving_says_where_opens_the_browser_there_and_stops_quietly():
    port = free_port()
    address = f"http://127.0.0.1:{port}/council"
    with started([sys.executable, "-c", SERVE, "--port", str(port), "--base-path", "council"]) as process:
        assert process.stdout.readline() == f"War Council is at {address}\n"
        with urlopen(f"{address}/", timeout=120) as page:
            assert page.status == 200
        process.send_signal(signal.SIGINT)
        said, complaints = process.stdout.read(), process.stderr.read()
    assert f"opened {address}\n" in said
    assert "streamlit" not in said.lower()
    assert "Traceback" not in complaints


def test_a_port_in_use_is_reported_and_opens_no_browser():
    with socket.create_server(("127.0.0.1", 0)) as taken:
        port = str(taken.getsockname()[1])
        with started([sys.executable, "-c", SERVE, "--port", port]) as process:
            said, complaints = process.communicate(timeout=120)
    assert (said, f"Port {port} is not available" in complaints) == ("", True)


def test_an_address_that_is_not_this_machines_gets_one_message(monkeypatch, capsys):
    def refuse(app, config):
        raise OSError(99, "Cannot assign requested address")

    monkeypatch.setattr("streamlit.App.run", refuse)
    assert run("--no-browser") == 2
    assert "Give --host one of this machine's own addresses" in capsys.readouterr().err
