"""The devices of one table."""

from collections.abc import Callable
from dataclasses import dataclass, replace

from narrator.script.lines import PrivateLine
from narrator.table.ports import (
    Console,
    Earpiece,
    Ears,
    Inbox,
    Loudspeaker,
    Phones,
    PrivateOutput,
    Screen,
)


@dataclass
class Devices:
    inbox: Inbox
    loudspeaker: Loudspeaker
    ears: Ears | None = None
    console: Console | None = None
    displays: tuple[PrivateOutput, ...] = ()  # every shared private output but the earpiece
    earpiece: Earpiece | None = None
    phones: Phones | None = None
    has_keypad: bool = False
    keys_work: Callable[[], bool] = lambda: True  # of the keypad and the pads, any at all
    pad_count: Callable[[], int] = lambda: 0
    change_language: Callable[[str], None] = lambda _: None

    @property
    def outputs(self) -> tuple[PrivateOutput, ...]:
        return (*self.displays, *filter(None, [self.earpiece]))

    @property
    def screens(self) -> list[Screen]:
        return [screen for screen in (self.console, self.phones) if screen]

    def with_phone(self) -> frozenset[int]:
        return self.phones.present() if self.phones else frozenset()

    def show(self, line: PrivateLine) -> None:
        """On every shared output that takes words. Pulses can be heard, so they keep own times."""
        for output in self.outputs:
            if output.medium != "pulses":
                output.show(line)

    def show_entry(self, line: PrivateLine) -> None:
        """Half-keyed digits are for screens: spoken, they would talk over the keying."""
        for output in self.outputs:
            if output.medium == "screen":
                output.show(replace(line, id="entry"))
            elif output.medium == "speech" and line.id != "keyed":
                output.show(line)

    def pulse(self, line: PrivateLine) -> None:
        for output in self.outputs:
            if output.medium == "pulses":
                output.show(line)

    def clear(self) -> None:
        for output in self.outputs:
            output.clear()
