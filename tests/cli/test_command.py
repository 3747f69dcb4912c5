import asyncio
import json
import subprocess
import sys
import threading

import pytest
from streamlit.testing.v1.util import patch_config_options

import warcouncil as wc
from tests.command import exit_code
from tests.samples import CHECKS, HOSTILE, PARTY, hostile_battle, hostile_harvest
from warcouncil.cli.serve import settings
from warcouncil.files.sheets.chart import chart_to_csv
from warcouncil.scenario.standard import standard_chart

FILE = CHECKS / "party.toml"


@pytest.fixture
def run(capsys):
    def run(*args, code=0):
        ended = exit_code(*args)
        out, error = capsys.readouterr()
        assert (ended, bool(error)) == (code, bool(code)), error
        return error if code else json.loads(out) if "--json" in args else out

    return run


def test_a_scenario_is_a_file_a_bundled_name_or_a_link(run):
    link = run("link", FILE, "--base", "https://example.org/wc/").strip()
    assert link.startswith("https://example.org/wc/?s=1.")
    assert run("odds", link, "--json") == run("odds", FILE, "--json") == wc.odds(PARTY).to_dict()
    assert "The garrison will win" in run("odds", "last-stand")
    assert "last-stand" in run("scenarios")
    assert "/risk?s=" in run("link", FILE, "--players")


def test_battle_k_is_the_batchs_battle_k(run, tmp_path):
    batch = run("simulate", FILE, "--battles", 9, "--seed", 4, "--csv", tmp_path / "rows.csv", "--json")
    told = [run("battle", FILE, "--seed", 4, "--number", number, "--json") for number in range(1, 10)]
    assert (batch["battles"], batch["allies"] + batch["enemy"] + batch["undecided"]) == (9, pytest.approx(1))
    assert batch["heroes"][0]["mean_damage"] == pytest.approx(sum(each["heroes"][0]["damage"] for each in told) / 9)
    assert {"name", "down", "retired", "mean_reputation"} <= batch["heroes"][0].keys()
    rows = [line.split(",")[1:3] for line in (tmp_path / "rows.csv").read_text().splitlines()[1:]]
    assert rows == [[each["winner"], str(each["turns"])] for each in told]


def test_risk_and_balance(run):
    levels = run("risk", FILE, "--hero", "pip", "--battles", 500, "--seed", 1, "--json")["engagements"]
    assert [level["engagement"] for level in levels] == ["reserves", "disengaged", "engaged", "heavily_engaged"]
    assert all(levels[0][key] < levels[3][key] for key in ("down", "mean_damage", "mean_reputation"))
    found = run(
        "balance", wc.link(wc.change(PARTY, heroes=PARTY.heroes[:1])), "--target", "50%", "--armies-alone", "--json"
    )
    assert (found["bonus"], found["allies"]) == (-1, pytest.approx(0.5))


def test_balance_and_link_take_battles_and_a_seed(run):
    short = wc.change(PARTY, rules={"turn_limit": 3})
    asked = run("balance", wc.link(short), "--target", 0.5, "--battles", 50, "--seed", 3, "--json")
    assert asked == wc.balance(short, 0.5, 50, 3).to_dict()
    assert "&seed=3" in run("link", FILE, "--seed", 3, "--base", "https://example.org/wc/armies?s=old")


def test_harvest_odds(run):
    for clash in run("odds", "border-war", "--json")["clashes"]:
        assert (len(clash["successes"]), sum(clash["successes"]), clash["dc"] > 10) == (
            clash["dice"] + 1,
            pytest.approx(1),
            True,
        )


def test_a_chart_and_a_party_come_from_csv(run, tmp_path):
    (chart := tmp_path / "chart.csv").write_text(chart_to_csv(standard_chart()).replace("d 1r", "d 9r"))
    (party := tmp_path / "party.csv").write_text("Name;Attack;AC;HP\nAda;3;15;30\n")
    plain, own = (
        run("simulate", FILE, "--battles", 200, "--party", party, *more, "--json")["heroes"]
        for more in ([], ["--chart", chart])
    )
    assert ([hero["name"] for hero in own], own[0]["mean_reputation"] > plain[0]["mean_reputation"] + 3) == (
        ["Ada"],
        True,
    )


@pytest.mark.parametrize(
    ("args", "message"),
    [
        (["odds", "last-stnad"], 'Did you mean "last-stand"'),
        (["odds", wc.link(PARTY)[:-9]], "cut off"),
        (["odds", CHECKS / "expected.json"], "This is JSON"),
        (["simulate", FILE, "--battles", 10_000_001], "1 to 10,000,000"),
        (["simulate", FILE, "--chart", "none.csv"], "Cannot read"),
        (["battle", FILE, "--number", 0], "battle number"),
        (["battle", FILE, "--seed", -1], "seed"),
        (["risk", FILE, "--hero", "Pipp"], 'Did you mean "Pip"'),
        (["risk", CHECKS / "odds_even.toml", "--hero", "Pip"], "no heroes"),
        (["risk", "border-war", "--hero", "Quill"], "applies only to A War Over Battles"),
        (["handout", FILE], "Give --out FILE"),
        (["handout", FILE, "--out", FILE], "would overwrite"),
        (["balance", FILE, "--target", 40], "from 0 to 1"),
        (["balance", FILE, "--target", "nan"], "from 0 to 1"),
    ],
)
def test_bad_input_exits_2_with_one_message(run, args, message):
    error = run(*args, code=2)
    assert (message in error, error.count("\n")) == (True, 1), error


def test_a_missing_option_is_named(run):
    assert "Missing option '--hero'" in run("risk", FILE, code=2)


@pytest.mark.parametrize("scenario", [hostile_battle(), hostile_harvest()], ids=["battle", "harvest"])
def test_users_text_is_printed_as_typed_and_drives_no_terminal(run, scenario, monkeypatch):
    monkeypatch.setenv("COLUMNS", "2000")
    link = wc.link(wc.change(scenario, name="Red\x1b[31m\x07\u202e"))
    out = run("battle", link, "--arithmetic") + run("odds", link) + run("simulate", link, "--battles", 50)
    assert [text for text in [*HOSTILE, r"Red\x1b[31m\x07\u202e"] if text not in out] == []
    assert not {"\x1b", "\x07", "\u202e"} & set(out)


def test_odds_answers_without_streamlit_plotly_or_pandas():
    command = [sys.executable, "-X", "importtime", "-m", "warcouncil.cli", "odds", FILE]
    done = subprocess.run(command, capture_output=True, text=True, check=True)
    imported = {line.rpartition("|")[2].strip().partition(".")[0] for line in done.stderr.splitlines()}
    assert imported & {"numpy", "streamlit", "plotly", "pandas"} == {"numpy"}


def test_the_app_is_served_on_loopback_with_no_statistics_unless_a_variable_says_otherwise(monkeypatch):
    assert (settings()["server.address"], settings()["browser.gatherUsageStats"]) == ("127.0.0.1", False)
    monkeypatch.setenv("STREAMLIT_SERVER_MAX_UPLOAD_SIZE", "2")
    assert "server.maxUploadSize" not in settings()


@pytest.fixture
def serve(run, monkeypatch):
    """Serves with a stand-in for Streamlit. Gives the address that is announced, and those that a browser opens."""
    opened = []

    class App:
        def __init__(self, script, lifespan, middleware):
            self.lifespan = lifespan

        def run(self, config):
            with patch_config_options({"server.port": 8501} | config):
                asyncio.run(self.start_and_stop())

        async def start_and_stop(self):
            async with self.lifespan(self):
                pass

    def serve(*flags):
        threads = set(threading.enumerate())
        said = run(*flags)
        for thread in set(threading.enumerate()) - threads:
            thread.join(1)
        return said.splitlines()[0].removeprefix("War Council is at "), opened

    monkeypatch.setattr("streamlit.App", App)
    monkeypatch.setattr("webbrowser.open", opened.append)
    return serve


@pytest.mark.parametrize("flags", [[], ["--host", "0.0.0.0"], ["--host", "::"]], ids=str)
def test_links_are_made_for_the_address_that_the_app_opens(flags, serve, run):
    address, opened = serve(*flags)
    assert opened == [address]
    links = run("link", FILE), wc.link(PARTY), wc.Table(PARTY).link()
    assert [link for link in links if not link.startswith(f"{address}/")] == []


def test_no_browser_opens_none(serve):
    assert serve("--no-browser", "--port", 9000, "--base-path", "council") == ("http://127.0.0.1:9000/council", [])
