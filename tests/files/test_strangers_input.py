"""Any input either loads and round-trips, or raises the project's one error with something to say."""

import copy
import json

import tomli_w
from hypothesis import given, settings
from hypothesis import strategies as st

import warcouncil as wc
from tests.samples import HARVEST, PARTY, hostile_battle, read_party, token_of
from tests.table.play import FORMAT_1, played, story
from warcouncil.files.links.addresses import from_token, to_token
from warcouncil.files.sheets.chart import chart_to_csv, read_chart
from warcouncil.files.sheets.party.sheet import party_to_csv
from warcouncil.files.toml import from_toml
from warcouncil.scenario.data import to_data, to_toml
from warcouncil.scenario.standard import standard_chart
from warcouncil.table.saves.format_2 import game_from_file, game_to_data, game_to_file
from warcouncil.table.view import gm_view
from warcouncil.text import plain

many = settings(max_examples=max(settings().max_examples, 150))
RICH = wc.change(hostile_battle(), chart=standard_chart(), start={"track": 1}, deck=["own", "lure"])
GAME = played(PARTY, 30, own_dice=True)
_ODD_TEXT = st.sampled_from(["", " ", "\x1b[2J", "\ud800", "\x00", "engaged", "dice", "1d 1r", "x" * 5000]) | st.text(
    max_size=5
)
_ODD = st.recursive(
    st.none() | st.booleans() | st.integers(-3, 30) | st.integers() | st.floats() | _ODD_TEXT,
    lambda inner: st.lists(inner, max_size=3) | st.dictionaries(_ODD_TEXT, inner, max_size=2),
    max_leaves=4,
)


@st.composite
def altered(draw, *originals):
    """Valid data with one value, at any depth, replaced, dropped or given a stray neighbour."""
    holder = data = copy.deepcopy(draw(st.sampled_from(originals)))
    while True:
        key = draw(st.sampled_from(list(holder) if isinstance(holder, dict) else range(len(holder))))
        if not (isinstance(holder[key], dict | list) and holder[key] and draw(st.integers(0, 4))):
            break
        holder = holder[key]
    match draw(st.integers(0, 5)):
        case 0:
            del holder[key]
        case 1 if isinstance(holder, dict):
            holder[draw(_ODD_TEXT)] = draw(_ODD)
        case _:
            holder[key] = draw(_ODD)
    return data


@st.composite
def spliced(draw, *originals):
    content = draw(st.sampled_from(originals))
    start = draw(st.integers(0, len(content)))
    piece = st.binary(max_size=4) | st.sampled_from(
        [b'"', b",", b"\n", b"\r", b"[", b"9" * 30, b"-", b";", b"\x00", b"\xc2\xb2"]
    )
    return content[:start] + draw(piece) + content[start + draw(st.integers(0, 12)) :]


def loads_or_explains(read, write, content):
    try:
        loaded = read(content)
    except wc.WarCouncilError as error:
        message = str(error)
    else:
        assert read(write(loaded)) == loaded
        return
    assert 15 < len(message) < 1500
    assert message == plain(message)


SCENARIOS = altered(to_data(RICH), to_data(HARVEST))


def token(data):
    return token_of(json.dumps(data).encode())


@many
@given(SCENARIOS.map(token) | spliced(to_token(PARTY).encode()).map(lambda token: token.decode("latin-1")))
def test_links(content):
    loads_or_explains(from_token, to_token, content)


@many
@given(spliced(to_toml(RICH).encode(), to_toml(HARVEST).encode()))
def test_toml_text(content):
    loads_or_explains(from_toml, to_toml, content)


@many
@given(SCENARIOS)
def test_toml_values(data):
    text = json.dumps(data, ensure_ascii=False).replace("null", "0").encode(errors="replace")  # TOML has neither
    loads_or_explains(from_toml, to_toml, tomli_w.dumps(json.loads(text)))


@many
@given(spliced(chart_to_csv(standard_chart()).encode()))
def test_charts(content):
    loads_or_explains(lambda sheet: read_chart(sheet).chart, chart_to_csv, content)


@many
@given(spliced(party_to_csv(PARTY.heroes).encode()))
def test_parties(content):
    def read(content):
        # Saving spells out control characters, so it is from the first save on that nothing may change.
        return read_party(party_to_csv(read_party(content).heroes)).heroes

    loads_or_explains(read, party_to_csv, content)


@many
@given(altered(game_to_data(GAME), *(json.loads(frozen["file"]) for frozen in FORMAT_1[:3])))
def test_battles_at_the_table(data):
    def read(content):
        game = game_from_file(content)
        assert story(gm_view(game).record)
        return game

    loads_or_explains(read, game_to_file, json.dumps(data))
