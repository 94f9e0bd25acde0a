"""Websocket connections, keys, pages and the data folder."""
