"""A browser tab without the browser: it speaks Streamlit's protocol, so only the server's time is measured."""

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
        self._run()

    def close(self):
        self._socket.close()

    def press(self, label):
        return self._run(id=self.widgets[label], trigger_value=True)

    def slide(self, label, value):
        return self._run(id=self.widgets[label], double_array_value={"data": [value]})

    def type(self, label, number):
        return self._run(id=self.widgets[label], double_value=number)

    def _run(self, **widget):
        """The seconds from sending the edit to the end of the run that it starts."""
        state = {
            "page_name": self.page,
            "query_string": self.query,
            "widget_states": {"widgets": [widget] * bool(widget)},
        }
        began, self.widgets = time.perf_counter(), {}
        self._socket.send(BackMsg(rerun_script=state).SerializeToString())
        while not (message := ForwardMsg.FromString(self._socket.recv(120))).HasField("script_finished"):
            if message.HasField("page_info_changed"):
                self.query = message.page_info_changed.query_string
            element = message.delta.new_element
            if (kind := element.WhichOneof("type")) in ("button", "slider", "number_input"):
                self.widgets.setdefault(getattr(element, kind).label, getattr(element, kind).id)
            self.errors += kind in ("exception", "alert")
        return time.perf_counter() - began
