"""The least that any bridge must do: validate a message, commit it once and send it to everyone connected."""

import sqlite3
import sys
from pathlib import Path

from holdtheline.protocol.envelope import Request
from holdtheline.server.app import listen, server


def main():
    db = sqlite3.connect(Path(sys.argv[1], "floor.sqlite"), isolation_level=None)
    db.executescript("PRAGMA journal_mode = WAL; PRAGMA synchronous = FULL; CREATE TABLE messages (text)")
    everyone = []

    async def echo(scope, receive, send):
        await receive()
        await send({"type": "websocket.accept"})
        everyone.append(send)
        while (message := await receive())["type"] == "websocket.receive":
            text = Request.model_validate_json(message["text"]).model_dump_json()
            db.execute("INSERT INTO messages VALUES (?)", (text,))
            for each in everyone:
                await each({"type": "websocket.send", "text": text})
        everyone.remove(send)

    with listen("127.0.0.1", 0) as listener:
        print(listener.getsockname()[1], flush=True)
        server(echo).run([listener])


if __name__ == "__main__":
    main()
