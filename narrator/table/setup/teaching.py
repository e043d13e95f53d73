"""Teaching newcomers the keys and the game."""

from collections.abc import Iterator

from narrator.game.cues import Say, say
from narrator.game.record import ways_to_win
from narrator.game.role import RoleSet
from narrator.game.rules import Rules
from narrator.table.room import Room


def teach_keys(room: Room) -> None:
    keys = "tour.keyboard" if room.devices.console else "tour.keypad"
    voice = [say("tour.voice")] if room.devices.can_hear else []
    room.announcer.recite([say(keys), say("tour.night"), *voice])
    for taught in ("yes_no", "seat", "must", "ready", "begin"):
        room.preferences.take_hint(f"hint.{taught}.keys")


def lesson(deck: RoleSet, rules: Rules) -> Iterator[Say]:
    """Each player is told what his own role does at the deal, so this leaves the roles out."""
    yield from (say("lesson.secret"), say("lesson.night"), say("lesson.day"))
    for way in ways_to_win(deck, rules):
        yield say(f"lesson.win.{way}")
