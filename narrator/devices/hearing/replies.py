"""Choosing between a lone word and the sentence that it may be part of.

A lone word is noted at once, so that the moderator can sound his tone. It counts only after a
moment with nothing more said: "six" may yet become "six, no, seven".
"""

import numpy as np

from narrator.devices.hearing.answers import AnswerFinder, Found
from narrator.devices.hearing.bursts import PAUSE_IN_TALK, QUIET, Burst
from narrator.devices.hearing.model import SpeechModel
from narrator.devices.hearing.sentence_decoding import Verdict
from narrator.devices.hearing.sentences import SentenceFinder
from narrator.devices.hearing.sound import AudioBuffer, frames
from narrator.devices.hearing.utterances import Utterance, latest_utterance
from narrator.devices.hearing.vocabulary import Vocabulary
from narrator.script.parser import Parser
from narrator.table.events import Heard, Hearing, Noted, Unclear

# A lone word counts this long after its end. The accepting tone ends at the first of these times.
# A word that is about to be read back waits less, so that the reply starts during the tone.
_SECOND_THOUGHTS, _BEFORE_READ_BACK = frames(0.57), frames(0.39)
# A sound this near the word's level shows that its speaker goes on. In quiet, it must rise too.
_GOES_ON_DB, _GOES_ON_IN_TALK_DB, _RISE_DB = 36, 7, 6
# This much speech outside a lone word's bounds makes it part of a sentence.
_OVERHANG, _OVERHANG_IN_TALK = frames(0.15), frames(0.25)
_LONE_WORD_IN_TALK = frames(1.8)  # Following a word to its soft end may take this long.
_SHORTEST, _SHORTEST_IN_TALK = frames(0.12), frames(0.3)
# Longer speech that was going on as the question opened is not taken to be meant for it.
_LONGEST_EARLY_REPLY = frames(3)
# Speech is decoded if the room is below the first level, and is owed a reply below the second.
_STANDS_OUT_DB, _CLEAR_DB = -4, -7


class ReplyFinder:
    def __init__(
        self, model: SpeechModel, vocabulary: Vocabulary, parser: Parser, audio: AudioBuffer
    ) -> None:
        self._audio, self._is_list = audio, parser.expected.is_list
        self._patience = _BEFORE_READ_BACK if parser.expected.is_read_back else _SECOND_THOUGHTS
        self._words = AnswerFinder(model, vocabulary, audio)
        self._sentences = SentenceFinder(model, parser)
        self._since = 0  # Everything before this frame has been dealt with.
        self._word: Found | None = None  # This is the first lone word since then.
        self._noted_at: int | None = None  # It is set while that word may be the whole answer.

    def skip_to(self, frame: int) -> None:
        self._words.skip_to(frame)
        self._since, self._word, self._noted_at = frame, None, None

    def forget_lone_word(self) -> None:
        """What has been said so far can count only as a whole sentence."""
        self._words.skip_to(self._audio.now)
        self._word = self._noted_at = None

    def step(self) -> Hearing | None:
        if self._word and self._noted_at is not None:
            return self._await_second_thoughts(self._word, self._noted_at)
        found = None if self._word else self._words.step()
        self._word = self._word or found
        if (utterance := latest_utterance(self._audio, self._since)) is None:
            return None
        is_answer = found and isinstance(found.result, Heard) and not self._is_list
        if found and is_answer and _is_whole(utterance, found):
            return self._note(found, utterance)
        return self._judge(utterance)

    def _note(self, word: Found, utterance: Utterance) -> Hearing | None:
        assert isinstance(word.result, Heard)
        # "Not seven" is easily heard as "number seven", so a title is read as a sentence too.
        if not (utterance.in_quiet and word.is_titled):
            self._noted_at = self._audio.now
            if at_once := self._await_second_thoughts(word, self._noted_at):
                return at_once
        return None if word.result.rival else Noted(word.result.answer)

    def _await_second_thoughts(self, word: Found, noted_at: int) -> Hearing | None:
        audio, burst = self._audio, word.burst
        if _goes_on(burst, noted_at):
            self._noted_at = None
            return None
        lull_then = burst.quiet_for if burst.quiet_for >= QUIET else burst.softer_for
        is_over = lull_then + audio.now - noted_at >= self._patience
        return self._conclude(word.result) if is_over else None

    def _judge(self, utterance: Utterance) -> Hearing | None:
        word = self._word.result if self._word else None
        patience = PAUSE_IN_TALK if word or utterance.in_quiet else _LONE_WORD_IN_TALK
        is_over, (start, end) = utterance.lull >= patience, utterance.span
        if not utterance.is_alone:
            self._word = None
            return self._conclude(None) if is_over else None
        if utterance.is_trailing_off:
            return None
        background_db = utterance.burst.background_db(utterance.span)
        is_too_short = end - start < (_SHORTEST if utterance.in_quiet else _SHORTEST_IN_TALK)
        if is_too_short or background_db > _STANDS_OUT_DB:
            is_settled = is_over or (isinstance(word, Heard) and not self._is_list)
            return self._conclude(word) if is_settled else None
        if (verdict := self._sentences.judge(utterance)) is None:
            return None
        if heard := self._better_of(verdict, utterance):
            return self._conclude(heard)
        if not is_over:
            return None
        # A low, creaky voice has little pitch, but a knock is not taken for several words.
        is_speech = utterance.burst.is_voiced(utterance.span) or " " in verdict.text
        was_talk = utterance.was_under_way and end - start > _LONGEST_EARLY_REPLY
        is_clear = is_speech and background_db <= _CLEAR_DB and not was_talk
        return self._conclude(Unclear() if is_clear or word else None)

    def _better_of(self, verdict: Verdict, utterance: Utterance) -> Heard | None:
        """The sentence's answer or the lone word's, if either can be trusted."""
        word = self._word
        # A seat by itself is left to the stricter hearing of lone words.
        is_seat = self._sentences.is_only_a_seat(verdict)
        is_lone = self._sentences.is_lone_number(verdict) or (is_seat and not utterance.in_quiet)
        sentence = None if is_lone else verdict.heard
        if not (word and isinstance(word.result, Heard)):
            return sentence
        if sentence and verdict.is_agreed and not is_seat:
            return sentence
        if verdict.heard and verdict.heard.answer == word.result.answer:
            return word.result
        if utterance.is_one_voice:
            stands = _is_whole(utterance, word) and not verdict.is_remark
        else:  # The words around a lone answer are as likely to be the talker's.
            stands = _is_whole(utterance, word) or not self._is_list
        return word.result if stands else sentence

    def _conclude(self, result: Heard | Unclear | None) -> Heard | Unclear | None:
        if result:
            self._words.skip_to(self._audio.now)
        self._since, self._word, self._noted_at = self._audio.now, None, None
        return result


def _goes_on(burst: Burst, since: int) -> bool:
    """In quiet, even the soft start of a word such as "sorry" shows that more is coming."""
    levels = burst.audio.levels(since - 1, burst.audio.now)
    if burst.has_background_talk:
        return bool(levels.max() > burst.peak_db - _GOES_ON_IN_TALK_DB)
    rises = levels - np.minimum.accumulate(levels) > _RISE_DB
    return bool((rises & (levels > burst.peak_db - _GOES_ON_DB)).any())


def _is_whole(utterance: Utterance, word: Found) -> bool:
    """Whether the lone word is all that its speaker said."""
    start, end = utterance.clear_span
    overhang = _OVERHANG if utterance.in_quiet else _OVERHANG_IN_TALK
    return word.is_phrase and word.span[0] - start <= overhang and end - word.span[1] <= overhang
