"""The hosts that the manual names, each by a stand-in on loopback: Community Cloud, a tunnel, and a container."""

import json
import os
import re
import shutil
import subprocess
import sys
from urllib.request import urlopen

import pytest
from playwright.sync_api import expect

import warcouncil as wc
from tests.browser.community_cloud import FramedApp, community_cloud, copy_of_the_source
from tests.browser.harness import PHONE, ROOT, App, free_port, running, serving
from tests.browser.proxies import NGINX, listen_with_tls, nginx
from tests.browser.screens import TELEVISION, Screen, invite
from tests.browser.test_hosting import installed, is_whole
from tests.browser.test_sharing import begin, caught_up
from tests.skipping import need, only_in_ci
from warcouncil.pages.prepare.heroes.sheet import SHEET_TAB

SHEET = "Name,Attack,AC,HP\nZoë,5,16,80\nPip,3,14,60\n".encode()


@pytest.fixture
def device(browser):
    """Makes browsers that accept a stand-in's certificate."""
    before = set(browser.contexts)
    yield lambda: browser.new_context(ignore_https_errors=True)
    for context in set(browser.contexts) - before:
        context.close()


def send_a_plan(player, hero):
    """Returns the link that the player copies for the GM."""
    for label in (hero, "Reserves", "Send this plan to the GM"):
        player.press(label)
    return re.search(r"https?://\S+", player.copied("Copy the message"))[0]


@only_in_ci
def test_on_community_cloud_a_player_sends_a_plan_and_plays_from_a_phone(browser, device, pooled_database, tmp_path):
    source = copy_of_the_source(tmp_path / "source")
    programs = installed(tmp_path / "env", "-r", "requirements.txt", cwd=source)
    # The host fetches new code, and does not install again.
    start = source / "server" / "screens" / "page.py"
    start.write_text(start.read_text().replace("Which table?", "Which new table?"))

    with community_cloud(tmp_path, python=programs / "python", source=source) as cloud:
        gm = FramedApp(device(), cloud.url).open("heroes", wc.load("even-field"))
        gm.tab(SHEET_TAB)
        gm.upload("party.csv", SHEET)
        gm.press("Use this party")
        link = gm.share().copied("Copy the players' link")
        assert link.startswith(f"{cloud.url}/risk?")
        plan = send_a_plan(FramedApp(device(), cloud.url, PHONE).visit(link), "Zoë")
        assert plan.startswith(f"{cloud.url}/plan?")
        gm.visit(plan).press("Add it to my battle")
        assert gm.scenario.heroes[0].tactics.engagement == "reserves"

        gm.go("Table")
        gm.press("Begin the battle")
        join, _ = invite(gm)
        assert join.startswith(f"{cloud.url}/~/+/join?r=")
        pip = Screen(browser, join)
        assert pip.tap("Pip") == 200

        # A restart wipes the disk, and the table with it. The GM's browser still has the battle.
        cloud.secrets = f'WARCOUNCIL_DATABASE = "{pooled_database}"'
        cloud.restart()
        pip.sees("Which new table?")
        gm.reload().sees("The shared table is gone")
        join, watch = invite(gm, "Invite again")
        pip.page.goto(join)
        assert pip.tap("Pip") == 200

        # With a database elsewhere, the table and the seat outlast one.
        cloud.restart()
        gm.reload()
        pip.page.reload()
        assert pip.tap("Disengaged") == pip.tap("Ready") == 200
        expect(gm.key("order-1").get_by_role("radio", name="Disengaged")).to_be_checked()
        expect(gm.key("card-invite")).to_contain_text("Ready")
        gm.settle(-1).press("Play this turn for me")
        for screen in (pip, Screen(browser, watch, TELEVISION)):
            screen.sees("Turn 2")
            assert [url for url in screen.asked if not url.startswith(f"{cloud.url}/~/+/")] == []
            screen.close()
        assert "Traceback" not in cloud.server.output()


@only_in_ci
def test_on_community_cloud_false_in_the_secrets_turns_sharing_off(device, tmp_path):
    with community_cloud(tmp_path, "WARCOUNCIL_SHARING = false") as cloud:
        answer = device().new_page().goto(f"{cloud.url}/~/+/join/state?r=x")
        assert "turned sharing off" in answer.text()


@only_in_ci
def test_through_a_tunnel_links_carry_its_address_while_the_gm_stays_on_localhost(browser, device, tmp_path):
    need(NGINX, "nginx")
    port = free_port()
    public = f"https://tunnel.test:{port}"
    with serving("--public-address", public) as server:
        # As some tunnels do, it puts the app's own address in the Host header.
        tunnel = f"""large_client_header_buffers 4 32k; server {{ {listen_with_tls(tmp_path, port)} location / {{
            proxy_pass {server.url}; proxy_http_version 1.1; proxy_set_header X-Forwarded-Proto https;
            proxy_set_header Upgrade $http_upgrade; proxy_set_header Connection $http_connection; }} }}"""
        with nginx(tmp_path, port, tunnel):
            gm = App(device(), server.url).open("armies", wc.load("even-field"))
            gm.slide("Leader", 1)
            link = gm.share().copied("Copy the players' link")
            assert link.startswith(f"{public}/risk?")
            plan = send_a_plan(App(device(), public, PHONE).visit(link), "Wren")

            # At the tunnel's address the GM's browser has another My battles, so the page leads back to their own.
            gm.visit(plan)
            gm.press("I am the GM")
            gm.visit(gm.page.get_by_role("link", name="Open it at").get_attribute("href"))
            gm.press("Add it to my battle")

            join, _ = begin(gm)
            assert join.startswith(f"{public}/join?r=")
            cy = Screen(browser, join)
            assert cy.tap("Cy") == 200
            caught_up(gm, "Choosing…")
            assert [each["secure"] for each in cy.context.cookies()] == [True]
            cy.close()
        assert f"Links for other people begin {public}/" in server.output()


@only_in_ci
def test_the_dockerfiles_commands_serve_the_app_from_a_clean_environment(visitor, pooled_database, tmp_path):
    """Nothing is borrowed from the tests' own environment. The image's folders are put under a temporary one."""
    (app := tmp_path / "app").mkdir()
    for name in re.findall(r"^!(.*)", (ROOT / ".dockerignore").read_text(), re.MULTILINE):
        (app / name).parent.mkdir(exist_ok=True)
        (shutil.copytree if (ROOT / name).is_dir() else shutil.copy)(ROOT / name, app / name)
    subprocess.run([sys.executable, "-m", "venv", tmp_path / "python"], check=True)
    env = {name: value for name, value in os.environ.items() if not name.startswith(("WARCOUNCIL_", "PYTHON"))}
    env |= {"PATH": f"{tmp_path}/python/bin:/usr/bin:/bin", "PIP_COMPILE": "false"}

    dockerfile = (ROOT / "Dockerfile").read_text().replace("/data", f"{tmp_path}/data")
    steps = re.findall(r"^([A-Z]+) (.*)", dockerfile, re.MULTILINE)
    for word, rest in steps:
        if word == "RUN":
            subprocess.run(rest, shell=True, check=True, cwd=app, env=env, stdout=subprocess.DEVNULL)
        elif word == "ENV":
            env |= dict(each.split("=") for each in rest.split())
    assert env["STREAMLIT_SERVER_ADDRESS"] == "0.0.0.0"

    port, command = free_port(), json.loads(dict(steps)["CMD"])
    env |= {"STREAMLIT_SERVER_ADDRESS": "127.0.0.1", "PORT": str(port), "WARCOUNCIL_DATABASE": pooled_database}
    env |= dict(re.findall(r"(STREAMLIT_SERVER_XSRF\w+)=(\w+)", (ROOT / "docs" / "host" / "hosting.md").read_text()))
    with running(command, port, cwd=app, env=env) as server:
        gm = visitor(server.url)
        assert is_whole(gm)
        assert begin(gm)[0].startswith(f"{server.url}/join?r=")
        with urlopen(f"{server.url}/_stcore/health", timeout=60) as answer:  # the cookie that a frame's uploads need
            assert "Partitioned" in answer.headers["Set-Cookie"]
