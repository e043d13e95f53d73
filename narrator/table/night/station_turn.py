"""The private side of the shared station during one turn: what it shows, and its keys."""

from collections.abc import Iterable

from narrator.script.lines import PrivateLine, Sign
from narrator.script.phrases import MAX_ANSWER_CHARACTERS
from narrator.table.dialogue.asking import echo_key
from narrator.table.events import Key
from narrator.table.night.choice import Choice
from narrator.table.room import Room
from narrator.table.room.authority import TurnAccess

# The second is what CLEAR sends when there is nothing to clear. A number pad has no repeat key.
_REPEAT_KEYS = ("repeat", "menu")


class StationTurn:
    """Nothing in here makes a sound that the room can hear, or takes any time.

    While everybody who is awake has his phone, the shared outputs are told nothing of the turn.
    """

    def __init__(self, room: Room, access: TurnAccess) -> None:
        self._room, self._access = room, access
        self._secrets: list[PrivateLine] = []
        self._prompt: PrivateLine | None = None

    @property
    def is_shown(self) -> bool:
        return self._access.uses_shared_outputs

    def nothing(self) -> PrivateLine:
        """A turn that is played on phones looks on the shared station just as a decoy does."""
        may_be_on_phone = self._room.devices.with_phone()
        text = self._room.script.private("nothing_here" if may_be_on_phone else "nothing")
        return PrivateLine("nothing", text)

    def tell(self, secrets: Iterable[PrivateLine]) -> None:
        for line in secrets:
            self._secrets.append(line)
            self._show(line)

    def ask(self, prompt: PrivateLine) -> None:
        self._prompt = prompt
        self._show(prompt)

    def remark(self, line: PrivateLine) -> None:
        if self.is_shown:
            self._room.devices.show_entry(line)

    def press(self, key: Key, choice: Choice | None = None) -> PrivateLine | None:
        """Returns what the choice shows back."""
        room = self._room
        self._take_over_from_phone()
        is_allowed = self._access.allows(key.station)
        if not is_allowed and room.authority.owner(key.station):
            return None
        keyed = room.inputs.keys.press(key)
        if keyed and self._asks_to_repeat(keyed):
            self._repeat([*self._secrets, *([self._prompt] if choice and self._prompt else [])])
            return None
        if choice and not is_allowed:
            text = room.script.private("use_own_pad")
            self.remark(PrivateLine("entry", text, Sign("refused"), passing=True))
            return None
        if shown := choice.press(key, keyed, self._access.seat_at(key.station)) if choice else None:
            if shown.id == "keyed" and self.is_shown:
                echo_key(room, key)
            self.remark(shown)
        return shown

    def _take_over_from_phone(self) -> None:
        """A player whose phone has dropped out is shown his turn here, at his first key."""
        was_shown = self.is_shown
        self._access.refresh()
        if self.is_shown and not was_shown:
            self._room.devices.clear()
            for line in (*self._secrets, *filter(None, [self._prompt])):
                self._show(line)

    def _show(self, line: PrivateLine) -> None:
        if self.is_shown:
            self._room.devices.show(line)

    def _asks_to_repeat(self, keyed: str) -> bool:
        typed = self._room.script.phrases.read(keyed[:MAX_ANSWER_CHARACTERS])
        return keyed in _REPEAT_KEYS or bool(typed and typed.word == "repeat")

    def _repeat(self, lines: list[PrivateLine]) -> None:
        """A motor can be heard, so it repeats nothing."""
        script = self._room.script
        text = script.term("list.space").join(line.text for line in lines if self.is_shown)
        again = PrivateLine("again", text or self.nothing().text, passing=True)
        self._room.devices.show(again)
