"""Drives an ordinary Firefox over WebDriver BiDi. Playwright needs a build of its own, which Debian does not have."""

import json
import os
import shutil
import tempfile
import time
from contextlib import contextmanager
from itertools import count
from pathlib import Path

from websockets.sync.client import connect

from tests.browser.harness import COUNT_RUNS, DESKTOP, PATIENCE, SETTLED, free_port, running

FIREFOX = os.environ.get("FIREFOX") or shutil.which("firefox-esr") or shutil.which("firefox")
_PREFERENCES = {"network.dns.disabled": True, "network.connectivity-service.enabled": False}  # so it stays on loopback
# The middle of the last control that starts with the words, after any icon's name, once nothing covers it.
_CONTROL = """words => {
  const starts = each => each.innerText.trim().replace(/^[a-z_0-9]+\\s+/, "").startsWith(words);
  const controls = [...document.querySelectorAll("button, a, [role=tab]")];
  const found = controls.findLast(each => each.checkVisibility() && starts(each));
  if (!found || document.body.dataset.fresh) return null;
  found.scrollIntoView({ block: "center" });
  const { x, y, width, height } = found.getBoundingClientRect();
  const middle = { x: Math.round(x + width / 2), y: Math.round(y + height / 2) };
  return found.contains(document.elementFromPoint(middle.x, middle.y)) && middle;
}"""


class Firefox:
    def __init__(self, socket):
        self._socket, self._numbers, self.errors = socket, count(), []
        self.ask("session.new", capabilities={})
        self.ask("session.subscribe", events=["log.entryAdded"])
        self.ask("script.addPreloadScript", functionDeclaration=f"() => {{ {COUNT_RUNS} }}")

    def ask(self, method, **params):
        """The command's result. Meanwhile it notes any error that a page's script has not caught."""
        self._socket.send(json.dumps({"id": (number := next(self._numbers)), "method": method, "params": params}))
        while (message := json.loads(self._socket.recv(PATIENCE / 1000))).get("id") != number:
            if message.get("params", {}).get("type") == "javascript":
                self.errors.append(message["params"]["text"])
        assert message["type"] == "success", message
        return message["result"]


class Window:
    """A window with storage and cookies of its own."""

    def __init__(self, firefox, url, size=DESKTOP):
        self._firefox, own = firefox, firefox.ask("browser.createUserContext")
        self._id = firefox.ask("browsingContext.create", type="window", **own)["context"]
        self.ask("browsingContext.setViewport", viewport=size)
        self.visit(url)

    def ask(self, method, **params):
        return self._firefox.ask(method, context=self._id, **params)

    def visit(self, url):
        self.ask("browsingContext.navigate", url=url, wait="complete")
        return self

    def evaluate(self, function, *args):
        """What the JavaScript function returns for these arguments."""
        expression = f"JSON.stringify(({function})(...{json.dumps(args)}) ?? null)"
        answer = self._firefox.ask(
            "script.evaluate", expression=expression, target={"context": self._id}, awaitPromise=False
        )
        assert answer["type"] == "success", answer
        return json.loads(answer["result"]["value"])

    def until(self, function, *args):
        """What the function returns, once that is true."""
        deadline = time.monotonic() + PATIENCE / 1000
        while not (found := self.evaluate(function, *args)):
            assert time.monotonic() < deadline, (args, self.evaluate("() => document.body.innerText"))
            time.sleep(0.05)
        return found

    def sees(self, text):
        self.until("text => document.body.innerText.toLowerCase().includes(text.toLowerCase())", text)

    def texts(self, selector):
        return self.evaluate(
            "selector => [...document.querySelectorAll(selector)].map(each => each.textContent)", selector
        )

    def click(self, words):
        steps = [{"type": "pointerMove"} | self.until(_CONTROL, words)]
        steps += [{"type": kind, "button": 0} for kind in ("pointerDown", "pointerUp")]
        self.ask("input.performActions", actions=[{"type": "pointer", "id": "mouse", "actions": steps}])

    # For the app's own pages.

    def settle(self, runs=0):
        self.until(SETTLED, runs)
        assert not self.texts("[data-testid=stException]")
        return self

    @contextmanager
    def rerun(self):
        runs = self.evaluate("() => window.runs")
        yield
        self.settle(runs)

    def press(self, words):
        with self.rerun():
            self.click(words)

    def type(self, selector, keys):
        self.evaluate("selector => document.querySelector(selector).focus()", selector)
        steps = [{"type": kind, "value": key} for key in keys for kind in ("keyDown", "keyUp")]
        with self.rerun():
            self.ask("input.performActions", actions=[{"type": "key", "id": "keys", "actions": steps}])

    def upload(self, path):
        box = self.ask("browsingContext.locateNodes", locator={"type": "css", "value": "input[type=file]"})["nodes"][0]
        with self.rerun():
            self.ask("input.setFiles", element={"sharedId": box["sharedId"]}, files=[str(path)])


@contextmanager
def firefox():
    port = free_port()
    with tempfile.TemporaryDirectory(ignore_cleanup_errors=True) as profile:
        lines = (f"user_pref({json.dumps(name)}, {json.dumps(value)});\n" for name, value in _PREFERENCES.items())
        Path(profile, "user.js").write_text("".join(lines))
        command = [FIREFOX, "--headless", "--no-remote", "--profile", profile, "--remote-debugging-port", port]
        with running(command, port, env=os.environ | {"HOME": profile}) as process:
            deadline = time.monotonic() + PATIENCE / 1000
            while "WebDriver BiDi listening" not in process.output():  # which is later than its port opens
                assert time.monotonic() < deadline, process.output()
                time.sleep(0.05)
            with connect(f"ws://127.0.0.1:{port}/session", proxy=None, max_size=None, ping_interval=None) as socket:
                yield Firefox(socket)
