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
        self._scripts = {}
        self._run()

    def close(self):
        self._socket.close()

    def press(self, label):
        return self._run(id=self.widgets[label], trigger_value=True)

    def slide(self, label, value):
        return self._run(id=self.widgets[label], double_array_value={"data": [value]})

    def type(self, label, number):
        return self._run(id=self.widgets[label], double_value=number)

    def choose(self, label, option):
        return self._run(id=self.widgets[label], string_array_value={"data": [option]})

    def script_data(self, script):
        """What the page last gave one of our scripts, by its file's name."""
        return json.loads(self._scripts[script].json)

    def trigger(self, script, event, value):
        """Sends what one of our scripts would."""
        state = {"id": self._scripts[script].id, "json_value": "{}"}
        trigger = f"$$STREAMLIT_INTERNAL_KEY_{state['id']}__events"
        return self._run(state, id=trigger, json_trigger_value=json.dumps([{"event": event, "value": value}]))

    def _run(self, *others, **widget):
        """The seconds from sending the edit to the end of the run that it starts, and of any run that follows."""
        widgets = [*others, widget] if widget else []
        state = {"page_name": self.page, "query_string": self.query, "widget_states": {"widgets": widgets}}
        began, self.widgets, self.codes = time.perf_counter(), {}, []
        self._socket.send(BackMsg(rerun_script=state).SerializeToString())
        while True:
            message = ForwardMsg.FromString(self._socket.recv(120))
            if message.HasField("script_finished"):
                if message.script_finished != ForwardMsg.FINISHED_EARLY_FOR_RERUN:
                    return time.perf_counter() - began
                self.widgets = {}
            elif message.HasField("page_info_changed"):
                self.query = message.page_info_changed.query_string
            else:
                self._note(message.delta.new_element)

    def _note(self, element):
        kind = element.WhichOneof("type")
        if kind in ("button", "slider", "number_input", "button_group"):
            self.widgets.setdefault(getattr(element, kind).label, getattr(element, kind).id)
        elif kind == "bidi_component":
            self._scripts[element.bidi_component.component_name.removeprefix("warcouncil_")] = element.bidi_component
        elif kind == "code":
            self.codes.append(element.code.code_text)
        elif kind in ("exception", "alert"):
            self.errors += 1
