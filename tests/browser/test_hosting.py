import os
import re
import shutil
import subprocess
import sys
import sysconfig
import venv
from contextlib import ExitStack
from urllib.request import urlopen

import pytest

import warcouncil as wc
from tests.browser.community_cloud import copy_of_the_source
from tests.browser.harness import ROOT, free_port, serving
from tests.browser.proxies import NGINX, nginx
from tests.samples import PARTY
from tests.skipping import need, only_in_ci
from warcouncil.files.toml import from_toml
from warcouncil.scenario.data import to_toml


def manuals_nginx(folder, port, replicas):
    """The manual's own configuration, on ports that are free, and beside another site as on most servers."""
    site = (ROOT / "docs" / "host" / "nginx.conf").read_text()
    site = site.replace("listen 80;", f"listen 127.0.0.1:{port}; server_name 127.0.0.1;")
    for usual, free in zip((8501, 8502), replicas, strict=True):
        site = site.replace(f"server 127.0.0.1:{usual};", f"server 127.0.0.1:{usual} max_fails=0;")
        site = re.sub(rf"\b{usual}\b", str(free), site)
    log = "log_format replica $upstream_addr; access_log replicas.log replica;"
    another_site = f"server {{ listen 127.0.0.1:{port} default_server; return 404; }}"
    return nginx(folder, port, f"{log} {another_site} {site}")


@only_in_ci
def test_behind_nginx_under_a_sub_path_a_link_from_either_replica_opens_on_the_other(visitor, tmp_path):
    need(NGINX, "nginx")
    public, ports = free_port(), [free_port(), free_port()]
    base = f"http://127.0.0.1:{public}/council"
    with ExitStack() as stack:

        def replica(port):
            env = os.environ | {"STREAMLIT_SERVER_COOKIE_SECRET": "the same on both"}
            return stack.enter_context(serving("--base-path", "council", port=port, env=env))

        def stop_the_one_that_served():
            port = int((tmp_path / "replicas.log").read_text().split()[-1].rpartition(":")[2])
            replicas[port].kill()
            replicas[port].wait()
            return port

        def copied_link(app):
            app.button("Share").click()
            return app.page.get_by_test_id("stCode").last.inner_text()

        replicas = {port: replica(port) for port in ports}
        stack.enter_context(manuals_nginx(tmp_path, public, ports))
        with urlopen(f"{base}/?long={'x' * 15_000}", timeout=60) as answer:
            assert answer.status == 200
        gm = visitor(base).visit(base)
        gm.upload("party.toml", to_toml(PARTY).encode())
        assert from_toml(gm.download("Save the scenario as a file")) == PARTY
        gm.go("Armies")
        link = copied_link(gm)
        assert link.startswith(f"{base}/armies?s=1.")
        gm.page.close()

        first = stop_the_one_that_served()
        friend = visitor(base).visit(link)
        friend.sees("60.6%")
        friend.slide("Leader", -1)
        link = copied_link(friend)

        # The friend's session lives on the second replica, and must still be reached once the first is back.
        replicas[first] = replica(first)
        friend.go("Start")
        friend.upload("party.toml", to_toml(PARTY).encode())
        assert from_toml(friend.download("Save the scenario as a file")) == PARTY

        # A browser that has been using one replica moves on when that one stops.
        assert stop_the_one_that_served() != first
        friend.visit(link).sees("50.0%")


@pytest.fixture
def source(tmp_path):
    return copy_of_the_source(tmp_path / "source")


def installed(folder, *what, cwd=None):
    """A new environment's programs. It borrows the dependencies, but not the checkout's own install."""
    venv.create(folder, symlinks=True)
    (next(folder.glob("lib/*/site-packages")) / "borrowed.pth").write_text(sysconfig.get_path("purelib"))
    pip = [sys.executable, "-m", "pip", "--python", folder / "bin" / "python", "install", "--quiet"]
    subprocess.run([*pip, "--no-deps", "--ignore-installed", "--no-compile", *what], check=True, cwd=cwd)
    where = subprocess.check_output(
        [folder / "bin" / "python", "-c", "import warcouncil; print(warcouncil.__file__)"], cwd=folder
    )
    assert where.decode().startswith(str(cwd or folder))
    return folder / "bin"


def is_whole(app):
    app.open("heroes", wc.load("last-stand")).sees("Dame Aldith")
    app.go("Start")
    app.press("Open", app.key("card-bundled-red-field"))
    app.sees("Dawn to dusk")
    background = app.page.get_by_test_id("stApp").evaluate("app => getComputedStyle(app).backgroundColor")
    return background == "rgb(250, 246, 236)"


@only_in_ci
def test_the_wheel_serves_the_app_from_any_folder(visitor, source, tmp_path):
    subprocess.run([sys.executable, "-m", "pip", "wheel", "--quiet", "--no-deps", "-w", tmp_path, source], check=True)
    programs = installed(tmp_path / "env", next(tmp_path.glob("*.whl")))
    with serving(command=[programs / "warcouncil"]) as server:
        assert is_whole(visitor(server.url))


@only_in_ci
def test_an_install_from_git_serves_the_app_from_any_folder(visitor, source, tmp_path):
    need(shutil.which("git"), "git")
    for step in ("init -q", "add .", "-c user.name=test -c user.email=test@example.invalid commit -qm copy"):
        subprocess.run(["git", *step.split()], cwd=source, check=True)
    with serving(command=[installed(tmp_path / "env", f"git+{source.as_uri()}") / "warcouncil"]) as server:
        assert is_whole(visitor(server.url))
