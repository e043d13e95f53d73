"""What `narrator doctor` reports, and how each part is mended."""

from dataclasses import dataclass
from typing import Literal

from narrator.common.text import printable
from narrator.table.events import Fault, Part

_EXTRA = "If a library is missing, install the box extra"
_PINS = f"It needs a Raspberry Pi, lgpio, the gpio group, and no game running. {_EXTRA}"
_REMEDIES: dict[Part, str] = {
    "portaudio": "Install the system package libportaudio2",
    "speaker": "Plug it in, or name another device in the speaker setting",
    "speech_engine": "Install the system package espeak-ng, or choose another voice",
    "microphone": "Plug it in and turn it up, or name another device in the microphone setting",
    "model": "Fetch it with narrator models, or name its folder in the vosk_model setting",
    "earpiece": "Plug it into a sound card of its own, and name that in the earpiece setting",
    "keypad": _PINS,
    "number_pad": f"Join the input group and log in again. {_EXTRA}",
    "stuck_key": "Free the key, or look for two wires that touch",
    "display": f"Turn on I2C in raspi-config, and check the wires and display_address. {_EXTRA}",
    "motor": _PINS,
    "disk": "Free some space, or set NARRATOR_HOME to a folder that you can write to",
}
_NAMES: dict[Part, str] = {"portaudio": "PortAudio"}


@dataclass(frozen=True)
class Finding:
    status: Literal["ok", "note", "FAULT"]
    subject: str
    detail: str
    remedy: str = ""

    def __str__(self) -> str:
        sentences = [part.rstrip(".! ") + "." for part in (self.detail, self._remedy) if part]
        words = printable(" ".join(sentences)).split()
        return f"{self.status:<5} {self.subject}: {' '.join(words)}"

    @property
    def _remedy(self) -> str:
        return self.remedy[:1].upper() + self.remedy[1:]

    @property
    def spoken(self) -> str:
        """The fault as it is said aloud, without the technical cause that is printed."""
        return f"There is a fault with the {self.subject}. {self._remedy.replace('_', ' ')}."


def ok(part: Part, detail: str) -> Finding:
    return Finding("ok", _name(part), detail)


def note(part: Part, detail: str) -> Finding:
    return Finding("note", _name(part), detail)


def broken(fault: Fault) -> Finding:
    return Finding("FAULT", _name(fault.part), fault.detail, _REMEDIES[fault.part])


def _name(part: Part) -> str:
    return _NAMES.get(part, part.replace("_", " "))
