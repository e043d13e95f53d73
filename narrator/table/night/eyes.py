"""Telling each phone whether its player's eyes should be open, for one who cannot hear the calls.

Every seat is told at the same moments, whoever is awake. The dead follow the table as a whole.
"""

from collections.abc import Collection

from narrator.table.room import Room


def open_eyes(room: Room) -> None:
    close_eyes(room, but=range(1, room.players + 1))


def close_eyes(room: Room, but: Collection[int] = ()) -> None:
    if phones := room.devices.phones:
        for seat in range(1, room.players + 1):
            phones.set_eyes(seat, seat in but)


def say_close_eyes(room: Room) -> None:
    close_eyes(room)
    room.say("station.close_eyes")
