"""The tables that are in use. A table is loaded for its first connection and let go after its last."""

import asyncio
from collections import defaultdict

from holdtheline.refusal import Refused
from holdtheline.server.folder import Folder
from holdtheline.server.room import Member, Room
from holdtheline.server.workers import in_thread
from holdtheline.table import Table

MOST_ROOMS = 500


class Bridge:
    def __init__(self, folder: Folder, gm_key: str, shared_at: str | None = None) -> None:
        self.folder = folder
        self.gm_key = gm_key
        self.shared_at = shared_at
        """The address for invite links, when the bridge is on the local network."""
        self.rooms: dict[str, Room] = {}
        self.connections = 0
        self._doors: defaultdict[str, asyncio.Lock] = defaultdict(asyncio.Lock)

    async def enter(self, member: Member, table: str) -> Room:
        if not self.folder.has(table):
            raise Refused("table.unknown", table=table)
        async with self._doors[table]:
            if table not in self.rooms:
                if len(self.rooms) >= MOST_ROOMS:
                    raise Refused("limit.tables", most=MOST_ROOMS)
                self.rooms[table] = Room(await in_thread(self._load, table))
            self.rooms[table].members.add(member)
            return self.rooms[table]

    async def leave(self, member: Member, room: Room) -> None:
        room.members.discard(member)
        async with self._doors[room.table.id]:
            if not room.members and not room.closed:
                await self.rooms.pop(room.table.id).close()

    async def delete(self, table: str, by: Member) -> None:
        async with self._doors[table]:
            if room := self.rooms.pop(table, None):
                await room.close()
                for member in room.members - {by}:
                    member.dismiss("table.deleted")
            await in_thread(self.folder.trash, table)

    def _load(self, table: str) -> Table:
        store = self.folder.open(table)
        try:
            return Table.load(table, store)
        except Exception:
            store.close()
            raise
