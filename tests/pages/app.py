"""Runs the whole app without a browser. `Tab` does what the browser would, in the words of tests/browser/harness.py."""

import json
from functools import cache
from urllib.parse import parse_qsl, urlencode, urlsplit
from uuid import uuid4

from bs4 import BeautifulSoup
from streamlit.components.v2.bidi_component.main import _make_trigger_id
from streamlit.components.v2.component_manager import BidiComponentManager
from streamlit.proto.WidgetStates_pb2 import WidgetState, WidgetStates
from streamlit.testing.v1 import AppTest
from streamlit.util import calc_hash

from tests.pages.drawn import data_of, html_in, is_script, label_of, options_of, rendered, words_of
from warcouncil.files.links.addresses import from_link, to_token
from warcouncil.pages.shell import PAGES
from warcouncil.server.workers.pool import pool

_PATHS = {calc_hash(page.path or "start"): page.path for page in PAGES}
_components = cache(BidiComponentManager)  # or AppTest searches every installed package for more, for each tab


def _script():
    import streamlit as st

    from warcouncil.pages.shell import main

    st.session_state["downloads"] = st.runtime.get_instance().media_file_mgr
    main()


class Tab:
    """One visitor's tab. It waits for sampled figures only when it is asked for something that is not yet drawn.

    `within` is always the key of a container.
    """

    base = "http://localhost:8501"

    def __init__(self, path=None, scenario=None, **query):
        self.app, self.stored, self._bookmark = None, {}, ""  # the last two: its localStorage and its sessionStorage
        if path is not None:
            self.open(path, scenario, **query)

    # Coming and going

    def open(self, path="", scenario=None, **query):
        self.app = AppTest.from_function(_script, default_timeout=120)
        self.app._bidi_component_manager = _components()
        self._in_forms, self._written, self._history = [], set(), []
        self._known, self._reports = {}, 0
        return self._go_to(path, ({"s": to_token(scenario)} if scenario else {}) | query)

    def visit(self, url):
        parts = urlsplit(url)
        return self.open(parts.path.strip("/"), **dict(parse_qsl(parts.query)))

    def another_tab(self):
        """A blank one in the same browser. Each hears of the other's changes when it is next drawn."""
        tab = Tab()
        tab.stored = self.stored
        return tab

    def reload(self):
        history = self._history
        self.open(self.path, **self.query)._history = history
        return self

    def back(self):
        self._history.pop()
        return self._go_to(*self._history.pop())

    def go(self, page, within="pages"):
        """Follows the navigation's link to a page, given by its path in any case or spacing, or as "Start"."""
        path = page.lower().replace(" ", "-").removeprefix("start")
        link = self._find(page, lambda node: node.type == "page_link" and node.proto.page == path, within)
        return self._go_to(path, dict(parse_qsl(link.proto.query_string)))

    def _go_to(self, path, query):
        self.app._page_hash = calc_hash(path or "start")
        self.app.query_params = {key: str(value) for key, value in query.items()}
        return self.draw()

    def draw(self, *changes):
        self.app._run(WidgetStates(widgets=changes))
        assert not self.app.exception, self.app.exception
        if self._history[-1:] != [(self.path, self.query)]:
            self._history.append((self.path, self.query))
        for script in [node for node in self.app.main if is_script(node, "storage")]:
            self._store(script)
        return self

    def _store(self, script):
        """What storage.js does."""
        orders = data_of(script)
        changed = [key for key in self.stored | self._known if self.stored.get(key) != self._known.get(key)]
        before = {key: self._known.get(key) or "" for key in changed}
        for write in orders["writes"]:
            if write["number"] not in self._written and write["key"] not in changed:
                self._written.add(write["number"])
                self.stored[write["key"]] = write["text"]
        self._known = dict(self.stored)
        if orders["heard"] and not changed:
            self._bookmark = orders["bookmark"]
            return
        self._reports += 1
        report = {
            "session": orders["session"],
            "number": self._reports,
            "changes": [(key, self.stored.get(key), self._reports) for key in changed],
            "before": before,
            "done": list(self._written),
            "trouble": "",
            "last_open": self._bookmark,
        }
        event = json.dumps([{"event": "report", "value": report}])
        self.draw(WidgetState(id=_make_trigger_id(script.proto.id, "events"), json_trigger_value=event))

    # Waiting

    @property
    def session(self):
        return self.app.session_state["session"]

    def _take_in_answers(self):
        """Draws the page again once it has all that it asked for. Returns whether it had been waiting for any."""
        waiting = self.session.waiting
        jobs = [asked.job for asked in waiting.drawing.awaited]
        if not jobs:
            return False
        while jobs := [job for job in jobs if not job.is_over]:
            jobs = pool().wait_for(waiting.visitor, jobs, 0.2)
        self.draw()
        return True

    def settle(self):
        """Draws it again until it has all its sampled figures."""
        while self._take_in_answers():
            pass
        return self

    def _nodes(self, within):
        if within is None:
            return [*self.app.main, *self.app.toast]
        return next((node for node in self.app.main if _key(node) == within), [])

    def _find(self, what, fits, within=None):
        while (found := next(filter(fits, self._nodes(within)), None)) is None:
            assert self._take_in_answers(), f"{what!r} is not in: {self._words(within)}"
        return found

    # Reading

    def _words(self, within):
        return "\n".join(filter(None, map(words_of, self._nodes(within))))

    def sees(self, text, within=None):
        while text not in self._words(within):
            assert self._take_in_answers(), f"{text!r} is not in: {self._words(within)}"

    def text_in(self, within):
        return self.settle()._words(within)

    @property
    def text(self):
        return self.text_in(None)

    def select(self, selector, within=None):
        """The text of each HTML element that matches, once the page has all its figures."""
        html = "".join(html_in(self.settle()._nodes(within)))
        return [element.get_text() for element in BeautifulSoup(html, "html.parser").select(selector)]

    @property
    def lead(self):
        return self.select(".lead")[0]

    @property
    def html(self):
        """As it is now, with or without its figures."""
        return "".join(html_in(self.app.main))

    @property
    def buttons(self):
        return [label_of(button) for button in self.app.button]

    @property
    def alerts(self):
        return [rendered(error.value) for error in self.app.error]

    @property
    def keys(self):
        return [key for node in self.app.main if (key := _key(node))]

    @property
    def path(self):
        return next(
            page.path for page in PAGES if calc_hash(page.path or "start") == self.app._finished_page_script_hash
        )

    @property
    def query(self):
        return dict(self.app.query_params)

    @property
    def scenario(self):
        """The one in the address."""
        return from_link(f"{self.base}/{self.path}?{urlencode(self.query)}")

    def links(self, within=None):
        links = [label_of(node) for node in self.settle()._nodes(within) if node.type in ("page_link", "link_button")]
        return links + self.select("a", within)

    def chosen(self, within):
        """The label of the segment that is on."""
        segments = self._find("Segments", lambda node: node.type == "button_group", within)
        return rendered(options_of(segments)[segments.indices[0]])

    def widget(self, label, *types, within=None):
        return self._find(label, lambda node: node.type in types and label_of(node) == label, within)

    def box(self, label, within=None):
        return self.widget(label, "text_input", "text_area", "number_input", within=within)

    def download(self, label):
        file_id = self.widget(label, "download_button").proto.deferred_file_id
        content = self.app.session_state["downloads"]._deferred_callables[file_id]["callable"]()
        return content.encode() if isinstance(content, str) else content

    def copied(self, label):
        """What the copy button with this label would put on the clipboard."""
        self.settle()
        data = data_of(self._find(label, lambda node: is_script(node, "copy") and data_of(node)["label"] == label))
        return data["text"] if "text" in data else self.select(f"#{data['id']}")[0]

    # Acting

    def _send(self, widget, **value):
        assert not getattr(widget.proto, "disabled", False), f"{label_of(widget)} is disabled"
        change = WidgetState(id=widget.proto.id, **value)
        if not getattr(widget.proto, "form_id", ""):
            return self.draw(change)
        self._in_forms.append(change)
        if widget.type == "button":
            self.draw(*self._in_forms)._in_forms = []
        return self

    def press(self, label, within=None):
        return self._send(self.widget(label, "button", within=within), trigger_value=True)

    def type(self, label, text, within=None):
        box = self.box(label, within)
        return self._send(box, **{"double_value": text} if box.type == "number_input" else {"string_value": str(text)})

    def slide(self, label, value, within=None):
        """To this value."""
        slider = self.widget(label, "slider", "select_slider", within=within)
        if slider.type == "slider":
            return self._send(slider, double_array_value={"data": [value]})
        assert value in options_of(slider), options_of(slider)
        return self._send(slider, string_array_value={"data": [value]})

    def choose(self, label, option, within=None):
        """The first of a select box's options that holds these words."""
        box = self.widget(label, "selectbox", within=within)
        return self._send(box, string_value=next(each for each in options_of(box) if option.lower() in each.lower()))

    def tick(self, label, within=None):
        """A toggle, checkbox, radio or segment."""

        def has_it(node):
            if node.type in ("toggle", "checkbox"):
                return label_of(node) == label
            return node.type in ("radio", "button_group") and label in map(rendered, options_of(node))

        widget = self._find(label, has_it, within)
        if widget.type in ("toggle", "checkbox"):
            return self._send(widget, bool_value=not widget.value)
        option = next(each for each in options_of(widget) if rendered(each) == label)
        if widget.type == "radio":
            return self._send(widget, string_value=option)
        return self._send(widget, string_array_value={"data": [option]})

    def tab(self, name):
        row = self._find(
            name, lambda node: node.type == "tab_container" and name in map(label_of, node.children.values())
        )
        tabs = row.proto.tab_container
        self.app.query_params[tabs.query_param_key] = name
        return self.draw(WidgetState(id=tabs.id, string_value=name))

    def share(self):
        """Opens the Share panel."""
        panel = self._find("Share", lambda node: node.type == "popover" and words_of(node) == "Share")
        return self.draw(WidgetState(id=panel.proto.popover.id, bool_value=True))

    def upload(self, name, content):
        uploader = self._find("A place for a file", lambda node: node.type == "file_uploader")
        return self.draw(uploader.set_value((name, content, ""))._widget_state)

    def paste(self, row, column, text):
        """Into the page's grid, as grid.js reports it. Rows and columns count from 0."""
        grid = self._find("A grid", lambda node: is_script(node, "grid"))
        paste = {"row": row, "column": column, "text": text}
        edit = {"id": uuid4().hex, "rows": data_of(grid)["rows"], "paste": paste}
        return self._send(grid, json_value=json.dumps({"edit": edit}))


def _key(node):
    return node.key if hasattr(node, "children") else None
