import textwrap
from urllib.parse import parse_qsl, urlsplit

import pytest

import warcouncil as wc
from tests.samples import HARVEST, PARTY
from warcouncil.files.links.addresses import PAGE_PATHS, address, length_warning, to_token
from warcouncil.files.links.mangled import hero_meant, mended, query_of
from warcouncil.files.links.tokens import pack, unpack
from warcouncil.pages.shell import PAGES

SENT = {"s": to_token(PARTY), "seed": "4096", "battle": "12", "pin": to_token(wc.BattleScenario()), "view": "player"}
IN_THE_ADDRESS_BAR = {
    **{f"ends in {end}": lambda link, end=end: link + end for end in [*".)>*\"'_”", ").", "**", "%22", "%3E"]},
    "escaped": lambda link: link.replace("&", "&amp;"),
    "escaped twice": lambda link: link.replace("&", "&amp;amp;"),
    "tagged": lambda link: link.replace("?", "?utm_source=mail&") + "&fbclid=IwAR_1.x",
    "tagged carelessly": lambda link: link + "?utm_source=mail",
}
IN_A_MESSAGE = {
    "quoted": '"{}"'.format,
    "angled": "<{}>".format,
    "Markdown": "[the ford]({})".format,
    "Markdown that shows its start": lambda link: f"[{link[:60]}…]({link})",
    "in a sentence": "Ready? Open {}, and pick by 7 & no later.".format,
    "beside another site": "Music: https://example.org/watch?v=1&t=20 Battle: {}\n\nSee you".format,
    "given twice": "{0} <{0}>".format,
    "wrapped in a reply": lambda link: "Jo wrote:\r\n> " + "\r\n> ".join(textwrap.wrap(link, 72)) + "\r\n\r\nThanks",
}


def ending_in(last):
    return address("https://example.org", "risk", {key: SENT[key] for key in sorted(SENT, key=last.__eq__)})


def ours(query):
    return {key: query.get(key) for key in SENT}


@pytest.mark.parametrize("last", SENT)
def test_a_mangled_link_opens_alike_whichever_parameter_is_last(last):
    for how, mangle in (IN_THE_ADDRESS_BAR | IN_A_MESSAGE).items():
        assert ours(query_of(mangle(ending_in(last)))) == SENT, how
        assert wc.load(mangle(ending_in(last))) == PARTY, how
    for how, mangle in IN_THE_ADDRESS_BAR.items():
        assert ours(mended(dict(parse_qsl(urlsplit(mangle(ending_in(last))).query)))) == SENT, how


@pytest.mark.parametrize("gap", ["\n", "\r\n  ", " ", "%20", "%0D%0A"])
def test_a_link_may_be_wrapped_at_any_character(gap):
    link = ending_in("seed")
    for at in range(link.index("?") + 1, len(link)):
        assert ours(query_of(link[:at] + gap + link[at:])) == SENT, at


def test_words_after_a_link_are_no_part_of_its_last_number():
    assert query_of(ending_in("seed") + " 7 pm tonight")["seed"] == "4096"
    assert [mended({"seed": bad})["seed"] for bad in ("1.5", "12x", "-1")] == ["1.5", "12x", "-1"]


@pytest.mark.parametrize(
    ("text", "meant"),
    [("Wren).", "Wren"), ("Wr en", "Wren"), ("Wren Jr.", "Wren Jr."), ("Wren Jr.>", "Wren Jr."), ("Wrench.", "Wrench")],
)
def test_a_hero_is_told_from_the_end_of_the_sentence(text, meant):
    assert hero_meant(text, ["Wren", "Wren Jr."]) == meant


def test_a_cut_link_is_refused_whatever_follows_it():
    for ending in ("", ".", " see you there", "&seed=2"):
        with pytest.raises(wc.WarCouncilError, match="cut off"):
            wc.load(wc.link(PARTY)[:-3] + ending)


def test_two_different_links_are_not_guessed_between():
    with pytest.raises(wc.WarCouncilError, match="more than one"):
        wc.load(f"{wc.link(PARTY)} or {wc.link(HARVEST)}")


@pytest.mark.parametrize(
    ("base", "start"),
    [
        ("https://example.org/council", "https://example.org/council/risk?"),
        ("https://example.org/council/armies?s=1.old&seed=2#top", "https://example.org/council/risk?"),
        ("https://example.org/table/", "https://example.org/table/risk?"),
        ("https://example.org/table/?s=1.old", "https://example.org/table/risk?"),
        ("https://example.org/table/table?s=1.old", "https://example.org/table/risk?"),
        ("https://example.org/table", "https://example.org/table?"),
        ("http://battle", "http://battle/risk?"),
    ],
)
def test_the_base_may_be_the_app_or_any_page_of_it(base, start):
    assert wc.link(PARTY, base, players=True).startswith(start + "s=")


def test_a_players_link_keeps_the_seed():
    assert query_of(wc.link(PARTY, players=True, seed=77))["seed"] == "77"


def test_a_token_says_its_version_and_only_known_ones_open():
    token = pack({"turns": 3}, version=2)
    assert (token[:2], unpack(token, versions=(1, 2))) == ("2.", {"turns": 3})
    with pytest.raises(wc.WarCouncilError, match="Upgrade"):
        unpack(token)


def test_a_long_link_gets_a_warning_that_names_the_limit_it_passes():
    assert length_warning("x" * 2000) is None
    for length, limit in ((2001, "Discord message holds 2,000"), (8001, "8,000"), (16_001, "16,000")):
        assert limit in length_warning("x" * length)


def test_every_page_is_known_as_a_base():
    assert {page.path for page in PAGES if page.path} <= set(PAGE_PATHS)
