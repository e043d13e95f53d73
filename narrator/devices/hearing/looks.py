"""Two looks at a burst, which make their mistakes in different places.

The wide look finds the phrase and its bounds, since the end of "player twenty five" may be as soft
as the room. Unless it leaves no doubt, a close look at those bounds is cleaned another way.
"""

from dataclasses import dataclass, replace

from narrator.devices.hearing.bursts import Burst
from narrator.devices.hearing.cleaning import Cleaning, lift
from narrator.devices.hearing.model import SpeechModel, Words
from narrator.devices.hearing.phrases import Phrases
from narrator.devices.hearing.sound import Cut, frames
from narrator.devices.hearing.strays import guesses
from narrator.devices.hearing.verdict import Shares, blend, is_certain, shares

_ANSWER_WEIGHT = 10  # against a decoy's 1

_MASKED = Cleaning(pressure=0, hiss_db=-20)
_PRESSED = Cleaning(pressure=12, hiss_db=-30)
_PLAIN = Cleaning(pressure=0, hiss_db=-42)

_BEFORE, _BEFORE_IN_TALK = frames(0.3), frames(0.5)
# Soft consonants lie outside the loud part, whereas the recogniser's bounds hold them.
_ONSET, _ENDING, _INSET = frames(0.22), frames(0.3), frames(0.12)


@dataclass(frozen=True)
class Opinion:
    words: Words  # the likeliest
    cut: Cut  # where they were said
    likely: Shares


class Looks:
    """Each is remembered until `forget`, so that waiting costs no decoding."""

    def __init__(self, model: SpeechModel, phrases: Phrases) -> None:
        self._phrases = phrases
        self._recogniser = model.recogniser(
            [*phrases.answers, *phrases.near_misses] * _ANSWER_WEIGHT
            + [*phrases.decoys, *phrases.names]
        )
        self._taken: dict[tuple[Cut, Cleaning], Opinion] = {}

    def forget(self) -> None:
        self._taken.clear()

    def wide(self, burst: Burst, until: int) -> Opinion:
        before, cleaning = (
            (_BEFORE_IN_TALK, _MASKED) if burst.in_talking_room else (_BEFORE, _PLAIN)
        )
        return self._look(
            burst,
            (min(burst.reach[0] - before, burst.earliest - _ONSET), until),
            burst.reach,
            cleaning,
        )

    def bounded(self, burst: Burst, wide: Opinion) -> Opinion:
        """With its cut widened to the whole of the loud voice."""
        start, end = burst.core if burst.in_talking_room else burst.reach
        if self._phrases.knows(wide.words):
            start, end = min(start, wide.cut[0] + _INSET), max(end, wide.cut[1] - _INSET // 3)
        return replace(wide, cut=(start, end))

    def checked(self, burst: Burst, first: Opinion) -> Opinion:
        """With the close look blended in."""
        if is_certain(first.likely):
            return first
        start, end = first.cut
        # Subtracting a talker would take the soft end of "player fourteen" away with it.
        is_long = burst.in_talking_room and len(first.words) > 1
        cleaning = _PLAIN if is_long else _PRESSED
        until = min(end + _ENDING, burst.heard_until)
        close = self._look(burst, (start - _ONSET, until), first.cut, cleaning)
        return replace(first, likely=blend([first.likely, close.likely]))

    def _look(self, burst: Burst, cut: Cut, voice: Cut, cleaning: Cleaning) -> Opinion:
        if (cut, cleaning) not in self._taken:
            sound, origin = lift(burst.tape, cut, burst.peak_db, burst.room(voice), cleaning)
            found = guesses(burst, self._phrases, self._recogniser.read(sound), origin)
            likely = shares((self._phrases.answers.get(one.words), one.weight) for one in found)
            self._taken[cut, cleaning] = Opinion(found[0].words, found[0].cut, likely)
        return self._taken[cut, cleaning]
