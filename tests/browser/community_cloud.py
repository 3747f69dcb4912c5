"""A stand-in for Streamlit Community Cloud, on loopback. It is made from what is published about that host.

    with community_cloud(tmp_path) as cloud:
        gm = FramedApp(browser.new_context(ignore_https_errors=True), cloud.url).open("armies")
        cloud.restart()

Its own page holds the app in a frame, under /~/+/, and the proxy strips that. Only Streamlit's cookies reach the app.
Every visitor seems to come from the proxy's address, over plain http. No route of ours is passed on outside the frame.
"""

import os
import shutil
import sys
from contextlib import ExitStack, contextmanager

from tests.browser.harness import ROOT, App, free_port, running
from tests.browser.proxies import NGINX, listen_with_tls, nginx
from tests.skipping import need

_SHIPPED = "engine pages cli scenarios server .streamlit app.py pyproject.toml requirements.txt README.md LICENSE"
_COOKIES = ("_streamlit_xsrf", "_streamlit_user", "_streamlit_user_tokens", "_streamlit_session")
# What the host sets, whatever config.toml says. Usage statistics are left off, as they would be sent to the internet.
_FORCED = "--server.headless=true --server.runOnSave=true --server.enableXsrfProtection=true --runner.fastReruns=true"
_OWN_PAGE = """<!doctype html><meta name="viewport" content="width=device-width, initial-scale=1"><title>Host</title>
<body style="margin: 0"><iframe name="app" style="position: fixed; width: 100%; height: 100%; border: 0"
  allow="clipboard-read; clipboard-write"
  sandbox="allow-downloads allow-forms allow-modals allow-popups allow-popups-to-escape-sandbox allow-same-origin
           allow-scripts"></iframe>
<script>
document.querySelector("iframe").src = "/~/+" + location.pathname + location.search;
addEventListener("message", ({ data }) => {
  const address = new URL(location);
  if (data.type === "SET_QUERY_PARAM") address.search = data.queryParams;
  if (data.type === "SET_CURRENT_PAGE_NAME") address.pathname = data.currentPageName;
  history.replaceState(null, "", address);
});
</script>"""


def copy_of_the_source(folder):
    """What a clone would hold, with no build folder or other leavings."""
    folder.mkdir()
    for name in _SHIPPED.split():
        if (ROOT / name).is_dir():
            shutil.copytree(ROOT / name, folder / name, ignore=shutil.ignore_patterns("__pycache__"))
        else:
            shutil.copy(ROOT / name, folder)
    return folder


class Cloud:
    """One deployed app. `secrets` is the text of its Secrets box, and takes effect at the next restart."""

    def __init__(self, folder, python, source, secrets):
        self.secrets, self._python, self._source, self._home = secrets, python, source, folder / "home"
        self.public_port, self.port = free_port(), free_port()
        self.url = f"https://council.test:{self.public_port}"
        self._running = ExitStack()

    def restart(self):
        """Starts the app afresh, and all that it wrote to the disk is gone."""
        self.stop()
        shutil.rmtree(self._home, ignore_errors=True)
        (self._home / ".streamlit").mkdir(parents=True)
        (self._home / ".streamlit" / "secrets.toml").write_text(self.secrets)
        env = {name: value for name, value in os.environ.items() if not name.startswith(("WARCOUNCIL_", "XDG_"))}
        command = [self._python, "-m", "streamlit", "run", "app.py", *_FORCED.split(), f"--server.port={self.port}"]
        started = running(command, self.port, cwd=self._source, env=env | {"HOME": str(self._home)})
        self.server = self._running.enter_context(started)

    def stop(self):
        self._running.close()


@contextmanager
def community_cloud(folder, secrets="", python=sys.executable, source=ROOT):
    """A running `Cloud`. By default it runs this checkout, as the tests' own environment has it installed."""
    need(NGINX, "nginx")
    cloud = Cloud(folder, python, source, secrets)
    (folder / "host.html").write_text(_OWN_PAGE)
    known = "".join(
        f'map $cookie_{name} $kept{name} {{ "" ""; default "{name}=$cookie_{name}; "; }}' for name in _COOKIES
    )
    site = f"""{known} large_client_header_buffers 4 32k; server {{
        {listen_with_tls(folder, cloud.public_port)}
        client_max_body_size 200m;
        location /~/+/ {{
            proxy_pass http://127.0.0.1:{cloud.port}/;
            proxy_bind {"127.0.0.2" if sys.platform == "linux" else "off"};
            proxy_http_version 1.1;
            proxy_read_timeout 1d;
            proxy_set_header Host $http_host;
            proxy_set_header Upgrade $http_upgrade;
            proxy_set_header Connection $http_connection;
            proxy_set_header Cookie "{"".join(f"${{kept{name}}}" for name in _COOKIES)}";
        }}
        location ~ ^/(join|screen) {{ return 404; }}
        location / {{ root {folder}; default_type text/html; try_files /host.html =404; }}
    }}"""
    try:
        cloud.restart()
        with nginx(folder, cloud.public_port, site):
            yield cloud
    finally:
        cloud.stop()


class FramedApp(App):
    """A tab with the host's page in it. `page` looks into the frame, and `window` is the tab itself."""

    def __init__(self, *args, **options):
        super().__init__(*args, **options)
        self.window, self.page = self.page, _Framed(self.page)


class _Framed:
    def __init__(self, window):
        self._window = window

    def __getattr__(self, name):
        if name.startswith("get_by_") or name in ("locator", "evaluate", "wait_for_function"):
            return getattr(self._window.frame("app") or self._window, name)
        return getattr(self._window, name)
