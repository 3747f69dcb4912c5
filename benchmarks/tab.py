"""A browser tab without the browser: it speaks Streamlit's protocol, so only the server's time is measured."""

import json
import time
from urllib.parse import urlencode

from streamlit.proto.BackMsg_pb2 import BackMsg
from streamlit.proto.ForwardMsg_pb2 import ForwardMsg
from websockets.sync.client import connect


class Tab:
    def __init__(self, server, page, **query):
        address = f"ws://127.0.0.1:{server.port}/_stcore/stream"
        self._socket = connect(address, subprotocols=["streamlit"], proxy=None, max_size=None, ping_interval=None)
        self.page, self.query, self.widgets, self.errors = page, urlencode(query), {}, 0
        self._scripts, self._namesakes, self._awaiting, self.codes = {}, {}, None, []
        self._page_hash = ""
        self._run()

    def close(self):
        self._socket.close()

    def press(self, label):
        return self._run(id=self.widgets[label], trigger_value=True)

    def slide(self, label, value, on_both_sides=False):
        """The seconds until the odds were sent, with their estimate."""
        sliders = self._namesakes[label] if on_both_sides else [self.widgets[label]]
        return self._until_the_odds(*({"id": each, "double_array_value": {"data": [value]}} for each in sliders))

    def choose(self, label, option):
        """The seconds until the odds were sent, or else until the run ended."""
        return self._until_the_odds({"id": self.widgets[label], "string_array_value": {"data": [option]}})

    def _until_the_odds(self, *widgets):
        began = time.perf_counter()
        self._run(*widgets)
        return (self._odds_at or time.perf_counter()) - began

    def store_nothing(self):
        """Reports an empty My battles, as storage.js does on a first visit."""
        nothing = {"number": 1, "changes": [], "done": [], "trouble": ""}
        self.trigger("storage", "report", {"session": self.script_data("storage")["session"]} | nothing)

    @property
    def is_waiting(self):
        return bool(self._awaiting and self.script_data("await")["ticket"])

    def type(self, label, number):
        return self._run(id=self.widgets[label], double_value=number)

    def script_data(self, script):
        """What the page last gave one of our scripts, by its file's name."""
        return json.loads(self._scripts[script].json)

    def trigger(self, script, event, value):
        """Sends what one of our scripts would."""
        return self._run(*self._triggering(script, event, value))

    def figures(self, patience=120):
        """Waits for the sampled figures, as await.js does. Returns whether they came within so many seconds."""
        deadline = time.perf_counter() + patience
        while self.is_waiting:
            self._send(self._triggering("await", "ticket", self.script_data("await")["ticket"]), self._awaiting)
            try:
                self._receive(deadline, ForwardMsg.FINISHED_FRAGMENT_RUN_SUCCESSFULLY)
            except TimeoutError:
                return False
        return True

    def _triggering(self, script, event, value):
        state = {"id": self._scripts[script].id, "json_value": "{}"}
        trigger = f"$$STREAMLIT_INTERNAL_KEY_{state['id']}__events"
        return state, {"id": trigger, "json_trigger_value": json.dumps([{"event": event, "value": value}])}

    def _run(self, *others, **widget):
        """The seconds from sending the edit to the end of the run that it starts, and of any run that follows."""
        began, self._odds_at = time.perf_counter(), None
        self._send([*others, widget] if widget else others)
        self._receive(began + 120)
        return time.perf_counter() - began

    def _send(self, widgets, fragment=""):
        state = {"page_name": self.page, "query_string": self.query, "widget_states": {"widgets": widgets}}
        self._socket.send(
            BackMsg(
                rerun_script=state | {"fragment_id": fragment, "page_script_hash": self._page_hash}
            ).SerializeToString()
        )

    def _receive(self, deadline, *other_endings):
        """Reads until a run of the whole page ends, or a run ends in one of the other ways."""
        while True:
            message = ForwardMsg.FromString(self._socket.recv(max(deadline - time.perf_counter(), 0)))
            if message.HasField("script_finished"):
                if message.script_finished in (ForwardMsg.FINISHED_SUCCESSFULLY, *other_endings):
                    return
            elif message.HasField("page_config_changed"):  # which a fragment does not send
                self.widgets, self._namesakes, self.codes, self._awaiting = {}, {}, [], None
            elif message.HasField("navigation"):
                self._page_hash = message.navigation.page_script_hash
            elif message.HasField("page_info_changed"):
                self.query = message.page_info_changed.query_string
            else:
                self._note(message.delta.new_element)
                if message.delta.new_element.bidi_component.component_name == "warcouncil_await":
                    self._awaiting = message.delta.fragment_id

    def _note(self, element):
        kind = element.WhichOneof("type")
        if kind in ("button", "slider", "number_input", "button_group"):
            widget = getattr(element, kind)
            self.widgets.setdefault(widget.label, widget.id)
            self._namesakes.setdefault(widget.label, []).append(widget.id)
        elif kind == "bidi_component":
            self._scripts[element.bidi_component.component_name.removeprefix("warcouncil_")] = element.bidi_component
        elif kind == "html" and '<div class="odds' in element.html.body:
            self._odds_at = self._odds_at or time.perf_counter()
        elif kind == "code":
            self.codes.append(element.code.code_text)
        elif kind in ("exception", "alert"):
            self.errors += 1
