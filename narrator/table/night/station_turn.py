"""The private side of the shared station during one turn: what it shows, and its keys."""

from collections.abc import Iterable

from narrator.script.lines import PrivateLine
from narrator.script.phrases import MAX_ANSWER_CHARACTERS
from narrator.table.events import Key
from narrator.table.night.choice import Choice
from narrator.table.room import Room

# The second is what CLEAR sends when there is nothing to clear. A number pad has no repeat key.
_REPEAT_KEYS = ("repeat", "menu")


class StationTurn:
    """Nothing in here makes a sound that the room can hear, or takes any time."""

    def __init__(self, room: Room) -> None:
        self._room = room
        self._secrets: list[PrivateLine] = []
        self._prompt: PrivateLine | None = None

    def tell(self, secrets: Iterable[PrivateLine]) -> None:
        for line in secrets:
            self._secrets.append(line)
            self._room.devices.show(line)

    def ask(self, prompt: PrivateLine) -> None:
        self._prompt = prompt
        self._room.devices.show(prompt)

    def press(
        self, key: Key, choice: Choice | None = None, seat: int | None = None
    ) -> PrivateLine | None:
        """Returns what the choice shows back. `seat` is the presser's, where that is known."""
        keyed = self._room.inputs.keys.press(key)
        if keyed and self._asks_to_repeat(keyed):
            self._repeat([*self._secrets, *([self._prompt] if choice and self._prompt else [])])
            return None
        if shown := choice.press(key, keyed, seat) if choice else None:
            self._room.devices.show_entry(shown)
        return shown

    def _asks_to_repeat(self, keyed: str) -> bool:
        typed = self._room.script.phrases.read(keyed[:MAX_ANSWER_CHARACTERS])
        return keyed in _REPEAT_KEYS or bool(typed and typed.word == "repeat")

    def _repeat(self, lines: list[PrivateLine]) -> None:
        """A motor can be heard, so it repeats nothing."""
        script = self._room.script
        text = script.term("list.space").join(line.text for line in lines)
        again = PrivateLine("again", text or script.private("nothing"), passing=True)
        self._room.devices.show(again)
