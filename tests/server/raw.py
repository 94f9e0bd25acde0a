"""A websocket with nothing in between, for messages that our own client would never send."""

import json
from contextlib import contextmanager

from websockets.sync.client import connect


class Raw:
    def __init__(self, socket):
        self.socket = socket

    def post(self, method, params, number=1):
        self.socket.send(json.dumps({"jsonrpc": "2.0", "id": number, "method": method, "params": params}))

    def reply(self):
        while "method" in (message := json.loads(self.socket.recv(30))):
            pass
        return message

    def call(self, method, /, **params):
        self.post(method, params)
        return self.reply()

    def reason(self, method, /, **params):
        return self.call(method, **params)["error"]["data"]["reason"]


@contextmanager
def raw(bridge, **options):
    with connect(bridge.socket_address, **{"max_size": None, "proxy": None} | options) as socket:
        yield Raw(socket)
