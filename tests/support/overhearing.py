"""Making out secrets in recorded sound, as a player would: by ear alone."""

import re
from itertools import combinations

import numpy as np

from narrator.game.cues import Whisper
from tests.support.lines import as_spoken, english
from tests.support.models import transcribe
from tests.support.soundcard import RATE, wait_until

SEATS = range(1, 7)
QUIET = 0.005  # of full scale
PAUSE_SECONDS = 0.6
# The words that carry each secret. The small ones between them are easily misheard.
GISTS = {
    "role": r"you are \w+ (werewolf|seer|witch|villager)",
    "pack": r"pack \w+ players? (\w+) and (\w+)",
    "attacked": r"(\d) \w+ attacked",
    "checked": r"player (\d) (?:\w+ ){1,2}(wolf|good)",
}


def _every_secret():
    yield from (Whisper("role", (), role) for role in ("werewolf", "seer", "witch", "villager"))
    yield from (Whisper("wolves.pack", (), pair) for pair in combinations(SEATS, 2))
    for seat in SEATS:
        yield Whisper("witch.victim", (), seat)
        yield from (Whisper("seer.result", (), side, about=seat) for side in ("wolf", "good"))


def sentences(text):
    return [as_spoken(sentence) for sentence in re.split(r"(?<=[.?!]) ", text)]


def overhear(samples, other_lines=()):
    """The words, and the secrets among them such as ("pack", 2, 5), at any table of six.

    `other_lines` are texts that the sound may also hold.
    """
    script = english()
    texts = [*other_lines, *(script.secret(whisper).text for whisper in _every_secret())]
    texts += [script.private(f"prompt.{shape}") for shape in ("seat", "yes_no")]
    texts += [script.private(f, what=f"player {s}") for f in ("chosen", "confirmed") for s in SEATS]
    texts += [script.private("tally", items=f"player {seat} has 1.") for seat in SEATS]
    words = transcribe(samples, phrases=sorted({said for t in texts for said in sentences(t)}))
    digits = {as_spoken(str(seat)): str(seat) for seat in SEATS}
    heard = " ".join(digits.get(word, word) for word in words.split())
    return words, [
        (kind, *(int(part) if part.isdecimal() else part for part in found.groups()))
        for kind, gist in GISTS.items()
        for found in re.finditer(gist, heard)
    ]


def is_quiet(samples):
    return not np.any(np.abs(samples) > QUIET)


def next_secret(recorder, since_seconds, enough_seconds=60):
    """Listen until a pause, or for long enough. A pause may be only a slow machine's."""

    def has_spoken():
        samples = recorder.samples(since_seconds)
        loud = np.flatnonzero(np.abs(samples) > QUIET)
        return len(loud) and (
            len(samples) - loud[-1] > PAUSE_SECONDS * RATE
            or loud[-1] - loud[0] > enough_seconds * RATE
        )

    for _ in range(10):
        wait_until(has_spoken, f"speech in the {recorder.device}")
        words, secrets = overhear(recorder.samples(since_seconds))
        if secrets:
            [secret] = secrets
            return secret
        recorder.wait(1)
    raise AssertionError(f"no secret in {words!r}")
