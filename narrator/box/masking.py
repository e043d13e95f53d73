"""Making text from outside narrator fit for a bug report.

Nobody can list every name, so this works the other way round: a word stays only if
`report_words.txt` has it. That list holds technical words, and no common personal name.
"""

import re
import traceback
import unicodedata
from collections.abc import Sequence
from pathlib import Path

from narrator.common import paths
from narrator.devices import models
from narrator.devices.audio.sound_devices import SoundDevice, without_serials
from narrator.game.rules import SETTINGS
from narrator.settings.schema import KEYS

MASK = "…"
_PACKAGE = Path(__file__).parents[1]
_ADDRESS = re.compile(
    r"""[0-9a-f]{2}(?:[:_-][0-9a-f]{2}){5}           # Bluetooth or Ethernet
      | \d{1,3}(?:\.\d{1,3}){3}                      # IPv4
      | [0-9a-f:]*::[0-9a-f:]* | (?:[0-9a-f]{1,4}:){7}[0-9a-f]{1,4}  # IPv6
    """,
    re.IGNORECASE | re.VERBOSE,
)
# A path may have spaces, so it goes on for as long as the next words lead to another separator.
_PATH = re.compile(
    r"(?<![\w/])(?!/(?:dev|proc|sys)/)(?:[a-zA-Z]:|~\w*|\.{1,2})?[/\\]"
    r"(?:[^:\"“”,;/\\]*[/\\])*[^\s:\"'“”,;()]*"
)
# This finds an owner's name even if it is a listed word, as in "Pi's speaker".
_OWNER = re.compile(r"[^\W_]+['’]s\b", re.IGNORECASE)
# Piper is listed as a speech engine, but this is the name of a role.
_PIED_PIPER = re.compile(r"pied[\s_-]piper", re.IGNORECASE)
# Chinese has no spaces, so its characters are kept apart from the letters beside them.
_WORD = re.compile(r"[^\W_\u2e80-\U0010ffff]+|[^\x00-\x7f]")
# Messages need these words, but with a capital letter each may be somebody's name.
_ALSO_NAMES = frozenset({"an", "can", "dev", "do", "en", "may", "ng", "pin", "so", "to"})
# These numbers are too short to be a serial, or are a rate, an I²C address or PortAudio's error.
_NUMBER = re.compile(r"\d{1,3}|16000|22050|44100|48000|0x[0-9a-f]{2}|99[7-9]\d")
_NUMBERED = re.compile(r"([a-z]+?)\d{1,2}")
# Masks that follow each other become one, with any numbers among them, so that nothing shows how
# many parts a name or a serial number has.
_RUN = re.compile(rf"(?:\b\d+[_.-])*{MASK}(?:[\s_.,'/\\-]*{MASK}|[_.-]\d+\b)*")
_SETTING_NAMES = "|".join((*KEYS, *SETTINGS, "boards", "role", "version"))
_SETTING = re.compile(
    rf"(?:^|: )(?:--set |--|NARRATOR_)?({_SETTING_NAMES})[:. ]",
    re.IGNORECASE,
)
_KINDS_OF_MISTAKE = re.compile(
    r"is not valid TOML|cannot be read|is not a folder|is a file, not a folder|encoding"
    r"|is larger than the limit|unknown (?:setting|value|key|table|language|pack|voice|board|role)"
    r"|GPIO \d+ is used twice|both choose the cards|\bline \d+"
)


class Masker:
    def __init__(self, devices: Sequence[SoundDevice] = ()) -> None:
        lines = Path(__file__).with_name("report_words.txt").read_text("utf-8").splitlines()
        self._words = {word for line in lines if not line.startswith("#") for word in line.split()}
        self._shipped = {model.name for model in models.catalogue()}
        # Masking may make two identities alike, so the devices are numbered.
        self._numbers: dict[str, int] = {}
        for device in devices:
            self._numbers.setdefault(device.identity, len(self._numbers) + 1)

    def masked(self, detail: str | Exception) -> str:
        if isinstance(detail, Exception):
            return _place_of(detail)
        shipped = self.if_shipped(detail)
        return self.known_words(detail) if shipped == MASK else shipped

    def if_shipped(self, name: str) -> str:
        """The name of a speech model that narrator offers, without its folder, or a mask."""
        last = re.split(r"[/\\]", name)[-1]
        return last if last in self._shipped else MASK

    def identity(self, identity: str) -> str:
        return self.known_words(identity) + self.number(identity)

    def number(self, identity: str) -> str:
        """What follows a device's name, if it is plugged in."""
        return f" [device {self._numbers[identity]}]" if identity in self._numbers else ""

    def known_words(self, text: str) -> str:
        text = unicodedata.normalize("NFC", text)
        for folder in (paths.home(), paths.expanded("~")):
            if folder.is_absolute() and folder.name:
                text = text.replace(str(folder), "/folder")
        for pattern in (_ADDRESS, _PATH, _OWNER, _PIED_PIPER):
            text = pattern.sub(MASK, text)
        text = without_serials(text).replace("...", MASK)
        text = _WORD.sub(lambda word: word[0] if self._is_known(word[0]) else MASK, text)
        return " ".join(_RUN.sub(MASK, text).split())

    def _is_known(self, word: str) -> bool:
        if word.lower() in _ALSO_NAMES and word.istitle():
            return False
        word = word.lower()
        numbered = _NUMBERED.fullmatch(word)  # Such as gpiochip4.
        stem = numbered[1] if numbered else word
        return word in self._words or stem in self._words or bool(_NUMBER.fullmatch(word))


def settings_mistake(message: str) -> str:
    """Only the setting and the kind of mistake, since the message may quote names or a deal."""
    unquoted = re.sub(r"""(?<!\w)(['"]).*\1""", "", message)
    setting = _SETTING.search(unquoted)
    facts = [f"in the setting {setting[1].lower()}"] if setting else []
    facts += dict.fromkeys(_KINDS_OF_MISTAKE.findall(unquoted))
    return "; ".join(facts) or "the message is left out"


def _place_of(crash: Exception) -> str:
    """The kind of error and narrator's own lines that led to it. Its message may hold anything."""
    frames = [(Path(f.filename), f.lineno) for f in traceback.extract_tb(crash.__traceback__)]
    own = [
        f"{file.relative_to(_PACKAGE).as_posix()}:{line}"
        for file, line in frames
        if file.is_relative_to(_PACKAGE)
    ]
    return f"{type(crash).__name__} at {' > '.join(own)}"
