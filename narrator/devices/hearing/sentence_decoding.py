"""Reading a sentence twice: among the question's own sentences, and with no grammar at all.

The first reading withstands noise, but bends whatever it hears towards an answer. The second hears
sentences that nobody listed, and shows when the first has made an answer of a remark.
"""

from collections.abc import Callable, Iterable, Sequence
from dataclasses import dataclass
from functools import cached_property
from itertools import pairwise

from narrator.devices.hearing.confidence import Probabilities, likeness, probabilities
from narrator.devices.hearing.model import Reading, SpeechModel, Words
from narrator.devices.hearing.stretch import Stretch
from narrator.game.cues import Answer
from narrator.script.answer_parser import NOT_UNDERSTOOD, Parsed
from narrator.table.events import Heard

# Among the meanings, this stands for a sentence that is known to be no answer, and None for one
# that is not understood.
_REMARK = "remark"

# A reading that answers the question gains these log odds. A remark or a guess gains half. The free
# recogniser's is larger, since it knows nothing of the question.
_LISTED_BONUS, _FREE_BONUS = 1.0, 3.0
_CUT_WORD_ODDS = -0.5
_MOST_UNLISTED_PAIRS = 1
_POSSIBLE, _PLAUSIBLE, _LIKELY, _PROBABLE, _SURE, _CERTAIN = 0.05, 0.3, 0.5, 0.65, 0.75, 0.9
# Two transcripts with this much likeness may be of the same words.
_ALIKE, _FAINTLY_ALIKE = 0.6, 0.45
_SAME = 0.92  # These differ only as "you're" does from "your".

Parse = Callable[[str, bool], Parsed]  # The flag says whether "to" and "for" may be numbers.


@dataclass(frozen=True)
class Verdict:
    heard: Heard | None = None
    text: str = ""
    is_remark: bool = False
    agreed_text: str = ""  # This is the free reading, if both recognisers found the answer.
    may_go_on: bool = False

    @property
    def is_agreed(self) -> bool:
        return bool(self.agreed_text)


@dataclass(frozen=True)
class _Opinion:
    """What one recogniser made of the sound."""

    likely: Probabilities
    best: dict[str | None, tuple[str, Parsed]]  # This is the likeliest text for each meaning.

    @property
    def text(self) -> str:
        return self.best[next(iter(self.likely))][0]

    @property
    def answers(self) -> dict[str, float]:
        return {m: chance for m, chance in self.likely.items() if m is not None and m != _REMARK}

    def chance(self, meaning: str) -> float:
        return self.likely.get(meaning, 0)

    def rival_of(self, answer: str) -> float:
        """A guess among unknown words is no rival, since one of them may be the answer."""
        rivals = (m for m in self.answers if m != answer and self.best[m][1].sure)
        return max(map(self.chance, rivals), default=0)


class SentenceDecoder:
    """Its grammar is made when first needed, since most answers are lone words."""

    def __init__(
        self,
        model: SpeechModel,
        examples: Callable[[], Iterable[str]],
        parse: Parse,
        names_absent_seat: Callable[[str], bool] = lambda text: False,
    ) -> None:
        self._model, self._examples, self._parse = model, examples, parse
        self._names_absent_seat = names_absent_seat

    def decode(self, stretch: Stretch) -> Verdict:
        # A recogniser with so large a grammar grows with each use, and a new one costs little.
        readings = self._model.recogniser(self._listed).read(stretch.sound)
        listed = self._opinion(stretch, readings, is_free=False)
        # Decoding freely is slow beside a talker, and finds little there that the list has missed.
        if stretch.in_talk and sum(listed.answers.values()) < _POSSIBLE:
            return Verdict(text=listed.text, is_remark=listed.chance(_REMARK) >= _LIKELY)
        free = self._opinion(stretch, self._model.transcribe(stretch.sound), is_free=True)
        answer = _likeliest(listed, free)
        # The list has no "sixty seven", and so hears it as "say seat seven".
        rests_on_list = answer and Answer.of(answer).seats and free.chance(answer) < _POSSIBLE
        if rests_on_list and self._names_absent_seat(free.text):
            return Verdict(text=free.text)
        if answer is None or not _is_believed(answer, listed, free, stretch):
            doubted = sum(listed.answers.values()) < _SURE and free.chance(_REMARK) >= _LIKELY
            return Verdict(text=free.text, is_remark=doubted)
        backers = [one.best[answer] for one in (listed, free) if one.chance(answer) >= _PLAUSIBLE]
        # Of the two readings, one that is whole and needs no guess speaks for both.
        text, parsed = min(backers, key=lambda best: (best[1].may_go_on, not best[1].sure))
        is_doubtful = not parsed.sure or (parsed.may_go_on and bool(Answer.of(answer).seats))
        if stretch.in_talk and is_doubtful:
            return Verdict(text=text)
        return Verdict(
            Heard(answer, sure=not is_doubtful and free.chance(answer) >= _PLAUSIBLE),
            text,
            agreed_text=backers[1][0] if len(backers) == 2 else "",
            may_go_on=any(one.may_go_on for _, one in backers),
        )

    @cached_property
    def _listed(self) -> list[Words]:
        return list(filter(None, map(self._model.spell, self._examples())))

    @cached_property
    def _listed_pairs(self) -> set[tuple[str, str]]:
        return {pair for words in self._listed for pair in pairwise(("", *words, ""))}

    def _opinion(self, stretch: Stretch, readings: Sequence[Reading], is_free: bool) -> _Opinion:
        parse = self._parse_free if is_free else self._parse_listed
        bonus, scored = _FREE_BONUS if is_free else _LISTED_BONUS, []
        for reading in readings:
            # Of the ways to cut one reading, the fullest that is an answer counts.
            for text, cut in stretch.texts(reading, with_lead_in=is_free):  # noqa: B007
                if (parsed := parse(text)).answer:
                    break
            meaning = str(parsed.answer) if parsed.answer else _REMARK if parsed.is_remark else None
            odds = 0 if not meaning else bonus if parsed.answer and parsed.sure else bonus / 2
            scored.append((reading.score + odds + cut * _CUT_WORD_ODDS, meaning, text, parsed))
        scored.sort(key=lambda one: one[0])
        return _Opinion(
            probabilities((meaning, score) for score, meaning, _, _ in scored),
            {meaning: (text, parsed) for _, meaning, text, parsed in scored},
        )

    def _parse_listed(self, text: str) -> Parsed:
        """Vosk may join its grammar's words in any order, and so make an answer of any sound."""
        words = ("", *text.replace(",", " ").split(), "")
        unlisted = sum(pair not in self._listed_pairs for pair in pairwise(words))
        parsed = self._parse(text, False)
        return NOT_UNDERSTOOD if parsed.answer and unlisted > _MOST_UNLISTED_PAIRS else parsed

    def _parse_free(self, text: str) -> Parsed:
        """A guess among unknown words must not rest on "to" being "two" as well."""
        parsed = self._parse(text, True)
        return parsed if parsed.sure else self._parse(text, False)


def _likeliest(listed: _Opinion, free: _Opinion) -> str | None:
    def support(answer: str) -> float:
        is_guess = answer in free.best and not free.best[answer][1].sure
        return listed.chance(answer) + free.chance(answer) / (2 if is_guess else 1)

    return max(listed.answers | free.answers, key=support, default=None)


def _is_believed(answer: str, listed: _Opinion, free: _Opinion, stretch: Stretch) -> bool:
    in_list, in_free = listed.chance(answer), free.chance(answer)
    if listed.rival_of(answer) >= (_PLAUSIBLE if stretch.in_talk else _LIKELY):
        return False
    # Beside a talker, the free reading often loses a sentence's end, and its answer with it.
    if free.rival_of(answer) >= _LIKELY and not (stretch.in_talk and in_list >= _CERTAIN):
        return False
    if stretch.in_talk:
        if in_list >= _PROBABLE and in_free >= _PLAUSIBLE:
            return True
    elif min(in_list, in_free) >= _PLAUSIBLE and max(in_list, in_free) >= _LIKELY:
        return True
    elif in_free >= _PROBABLE:
        return listed.chance(_REMARK) < _CERTAIN
    is_lone_seat = stretch.is_one_word and answer.isdecimal()
    if is_lone_seat or in_list < _SURE:
        return False
    alike = likeness(listed.best[answer][0], free.text)
    if stretch.in_talk:
        return alike >= _FAINTLY_ALIKE
    if free.chance(_REMARK) >= _LIKELY:
        return alike >= _SAME
    return alike >= (_FAINTLY_ALIKE if in_list >= _CERTAIN else _ALIKE)
