"""A phone or a big screen without the browser: it makes the requests that `live.js` makes."""

import html
import json
import re
import time
from http.client import HTTPConnection
from urllib.parse import urlsplit

from warcouncil.server.screens.routes import KEY_HEADER
from warcouncil.server.store.keys import new_key

_KEPT_ALIVE = 3  # seconds; the server closes an idle connection after 5


class Device:
    def __init__(self, link):
        link = urlsplit(link)
        self._connection = HTTPConnection(link.hostname, link.port, timeout=60)
        self._last_used = time.monotonic()
        self.path, self.headers = f"{link.path}/state?{link.query}", {KEY_HEADER: new_key()}
        self.shown = {"revision": ""}

    def close(self):
        self._connection.close()

    def request(self, method, path, body=None, **headers):
        """The status and the body of the answer."""
        if time.monotonic() - self._last_used > _KEPT_ALIVE:
            self.close()
        try:
            self._connection.request(method, path, body, self.headers | headers)
            answer = self._connection.getresponse()
            content = answer.read()
        except OSError:
            self.close()  # so that the next request connects afresh
            raise
        self._last_used = time.monotonic()
        return answer.status, content

    def _take(self, status, content):
        self.answer = json.loads(content or "{}")
        if "parts" in self.answer:
            self.shown = self.answer
        return status

    def poll(self, wait=False):
        more = "&figures" * self.shown.get("lacks_figures", False) + "&wait" * wait
        return self._take(*self.request("GET", f"{self.path}&seen={self.shown['revision']}{more}"))

    def send(self, **wish):
        body = json.dumps({"seen": self.shown["revision"] or 0} | wish)
        return self._take(*self.request("POST", self.path, body, **{"Content-Type": "application/json"}))

    @property
    def wishes(self):
        """What each button on the screen would send, but for those that are already chosen."""
        drawn = "".join(self.shown["parts"].values())
        return [
            json.loads(html.unescape(wish))
            for wish in re.findall(r'data-send="([^"]*)"(?! aria-pressed="true")', drawn)
        ]
