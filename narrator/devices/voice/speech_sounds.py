"""How phrases sound, as eSpeak would pronounce them."""

import re
import subprocess
from collections.abc import Sequence

from narrator.devices.voice.profiles import espeak_for

_PATIENCE_SECONDS = 5
_MARKS = re.compile(r"[',;:|\d]")  # Stress, length and tone do little to tell two names apart.
_WEAK_VOWELS = {"I": "@", "3": "@", "a#": "@", "I#": "@", "@L": "l"}


def speech_sounds(phrases: Sequence[str], language: str) -> Sequence[Sequence[str]]:
    """Where eSpeak is not installed, the letters stand for the sounds."""
    command = ["espeak-ng", "-q", "-x", "-b1", "--sep=_", f"-v{espeak_for(language).voice}"]
    try:
        lines = subprocess.run(
            command,
            input="".join(f"{phrase}\n" for phrase in phrases),
            capture_output=True,
            encoding="utf-8",
            timeout=_PATIENCE_SECONDS,
            check=True,
        ).stdout.splitlines()
    except (OSError, subprocess.SubprocessError):
        return phrases
    return list(map(_sounds, lines)) if len(lines) == len(phrases) else phrases


def _sounds(transcription: str) -> list[str]:
    sounds = (_WEAK_VOWELS.get(sound, sound) for sound in re.split(r"[_\s]", transcription))
    return list(filter(None, (_MARKS.sub("", sound) or sound.strip("',|") for sound in sounds)))
