"""The one parser of what players say and type, for one open question."""

from collections.abc import Iterator
from dataclasses import replace
from functools import cached_property
from itertools import combinations

from narrator.common.text import name_of
from narrator.game.cues import NO, ORDERS, PASS, Answer
from narrator.game.rules import MOST_PLAYERS
from narrator.script.answer_parser import NOT_UNDERSTOOD, REMARK, Parsed, parse_answer
from narrator.script.call_parser import parse_call
from narrator.script.expected import SPEECH, Expected
from narrator.script.lexicon import Kind, Lexicon, Term, Tokens
from narrator.script.phrases import COMMANDS, MARKS, QUESTIONS
from narrator.script.sentences import ABOUT, Sentences

_TAKE_A_SEAT = (*ORDERS, "explode", "duel")
_MOST_HOMOPHONES = 4
_BETWEEN_SEATS = Kind.JOINERS | Kind.PAUSE | Kind.CORRECTIONS


class Parser:
    """Its lexicons are built when first needed, so a game of keys never pays for them.

    At a read-back, a correction is `no` with the new seats, or with 0 for a pass.
    """

    def __init__(self, sentences: Sentences, expected: Expected) -> None:
        self.sentences, self.expected = sentences, expected
        self._tokens = sentences.phrases.tokens
        self._lexicons: dict[bool, Lexicon] = {}

    def typed(self, text: str) -> Parsed:
        """A typed command needs no name before it, and digits and ids work in every language."""
        exact = self.sentences.phrases.read(text)
        if exact and exact.seats and not self.expected.secret:
            exact = exact._replace(seats=tuple(dict.fromkeys(exact.seats)))
        if exact and self._fits(exact):
            return Parsed(exact)
        tokens = self._tokens(text)
        if (parsed := self._answer(tokens, typed=True)).answer:
            return parsed
        if self.expected.is_speech and self.ends_speech(text):
            return Parsed(Answer("done"))
        if (command := name_of(text)) in QUESTIONS and command != ABOUT:
            return Parsed(Answer(command))
        # An answer that does not fit is passed on, so that the rules can say what is wrong with it.
        return Parsed(self._call(tokens) or exact)

    def spoken(self, text: str, homophones: bool = True) -> Parsed:
        """What a recogniser wrote, with a comma at each pause."""
        tokens = self._tokens(text)
        if self.expected.several:
            tokens = self._with_listed_homophones(tokens)
        words = _unpunctuated(tokens)
        ends_like_seat = bool(words) and words[-1] in self.sentences.homophones
        for attempt in self._with_homophones(tokens) if homophones else [tokens]:
            parsed = self._answer(attempt, typed=False)
            # "I'm not voting for two" must not become a pass by ending in "to".
            if parsed == NOT_UNDERSTOOD or (ends_like_seat and parsed.answer == PASS):
                continue
            if parsed.answer and ends_like_seat and attempt != tokens and self._leads_in(words):
                return replace(parsed, may_go_on=True)
            return parsed
        # A pause may also fall inside a phrase, as in "twenty … one".
        unbroken = [token for token in tokens if token not in MARKS]
        if len(unbroken) == len(tokens):
            return NOT_UNDERSTOOD
        return self.spoken(" ".join(unbroken), homophones)

    def call(self, text: str) -> Parsed:
        """What is said to the moderator by name. Talk about him is a remark."""
        tokens = self._tokens(text)
        if (rest := self._after_name(tokens)) is None:
            return NOT_UNDERSTOOD
        if self._is_mention(tokens, rest):
            return REMARK
        if not self.expected.is_speech and (parsed := self.spoken(" ".join(rest))).answer:
            return parsed
        answers = filter(None, map(self._call, self._with_homophones(rest)))
        # Only an order or a day can make use of a seat that sounds like another word.
        if answer := max(answers, key=lambda answer: len(answer.seats), default=None):
            return Parsed(answer) if all(0 < n <= MOST_PLAYERS for n in answer.seats) else REMARK
        is_denial = any(term.is_any(Kind.NEGATIONS) for term in self._call_lexicon.split(rest))
        return REMARK if is_denial else NOT_UNDERSTOOD

    def is_ending(self, text: str) -> bool:
        """Whether it is words that end a speech, with nothing before them."""
        split = self._split_at_ending(text)
        return split is not None and not split[0]

    def has_ending(self, text: str) -> bool:
        """Whether the last words are among those that can end a speech."""
        return self._split_at_ending(text) is not None

    def ends_speech(self, text: str) -> bool:
        """Whether they do end it, as in "so that's all" and not in "when I'm done"."""
        if (split := self._split_at_ending(text)) is None:
            return False
        before, ending = split
        if not before or before[-1] in MARKS or _ends_with(before, self._listed("openers")):
            return True
        is_weak = ending in self._listed("weak_endings")
        return not (is_weak or _ends_with(before, self._listed("clause_starters")))

    # Answers

    def _fits(self, answer: Answer) -> bool:
        word, expected = answer.word, self.expected
        if word and answer.seats:
            return word in (*_TAKE_A_SEAT, *expected.beside_seats)
        return not word or word in (*expected.words, *expected.calls, *COMMANDS)

    def _lexicon(self, typed: bool) -> Lexicon:
        if typed not in self._lexicons:
            self._lexicons[typed] = self.sentences.answer_lexicon(self.expected, typed)
        return self._lexicons[typed]

    def _answer(self, tokens: Tokens, typed: bool) -> Parsed:
        terms = self._lexicon(typed).split(tokens)
        parsed = parse_answer(terms, self.expected)
        may_correct = not parsed.answer or parsed.answer == NO or parsed.answer.seats
        if self._corrected and may_correct and _opens_with_objection(terms):
            return self._correction(tokens, typed) or parsed
        return parsed

    @cached_property
    def _corrected(self) -> "Parser | None":
        corrects = self.expected.corrects
        return Parser(self.sentences, corrects) if corrects else None

    def _correction(self, tokens: Tokens, typed: bool) -> Parsed | None:
        """The objection itself, such as "that's wrong", is skipped to find the new answer."""
        assert self._corrected
        for start in range(len(tokens)):
            objection = parse_answer(self._lexicon(typed).split(tokens[:start]), self.expected)
            if start and objection.answer != NO:
                continue
            if start and tokens[start - 1] not in MARKS and self._is_negation(tokens[:start]):
                continue
            answer = (parsed := self._corrected._answer(tokens[start:], typed)).answer
            if answer and (answer.seats or (answer == PASS and start)):
                return Parsed(Answer("no", answer.seats or (0,)), may_go_on=parsed.may_go_on)
        return None

    def _leads_in(self, tokens: Tokens) -> bool:
        """Whether it may be "I vote for" with the seat still to come, and not "I vote four"."""
        lexicon = self._lexicon(False)
        return len(lexicon.split(tokens)) <= len(lexicon.split(tokens[:-1]))

    def _is_negation(self, tokens: Tokens) -> bool:
        return self._lexicon(False).split(tokens)[-1].is_any(Kind.NEGATIONS)

    # Homophones

    def _with_homophones(self, tokens: Tokens) -> Iterator[Tokens]:
        """The ways to read words such as "for" as numbers, the likeliest first."""
        homophones, words = self.sentences.homophones, _unpunctuated(tokens)
        # After a seat, "too" and "won" are words. A list has had its numbers read already.
        follows_seat = self._lexicon(False).split(words[-2:-1]) if len(words) > 1 else []
        is_word = any(isinstance(term.meaning, int) for term in follows_seat)
        if words and words[-1] in homophones and not is_word:
            yield (*words[:-1], homophones[words[-1]])
        yield tokens
        places = [at for at, token in enumerate(tokens) if token in homophones][:_MOST_HOMOPHONES]
        for count in range(1, len(places) + 1):
            for chosen in combinations(places, count):
                yield tuple(homophones[t] if at in chosen else t for at, t in enumerate(tokens))

    def _with_listed_homophones(self, tokens: Tokens) -> Tokens:
        """In a list, "to" and "for" are numbers wherever a seat's neighbours stand around them."""
        homophones, lexicon = self.sentences.homophones, self._lexicon(False)
        terms = [lexicon.split([homophones.get(token, token)])[0] for token in tokens]
        edge = Term(None, Kind.PAUSE)
        read = []
        for token, before, after in zip(tokens, [edge, *terms], [*terms[1:], edge], strict=False):
            in_list = all(
                isinstance(term.meaning, int) or term.is_any(_BETWEEN_SEATS)
                for term in (before, after)
            )
            is_seat = in_list or after.is_any(Kind.JOINERS) or before.is_any(Kind.JOINERS)
            # Two words are likelier to be "for seven" or "seven won" than a list with no "and".
            is_seat &= len(tokens) > 2
            read.append(homophones.get(token, token) if is_seat else token)
        return tuple(read)

    # Calls

    @cached_property
    def _call_lexicon(self) -> Lexicon:
        return self.sentences.call_lexicon(self.expected)

    def _call(self, tokens: Tokens) -> Answer | None:
        if (rest := self._after_name(tokens)) is not None and self._is_mention(tokens, rest):
            return None
        words = [token for token in (tokens if rest is None else rest) if token not in MARKS]
        return parse_call(self._call_lexicon.split(words))

    def _after_name(self, tokens: Tokens) -> Tokens | None:
        names = [self._tokens(name) for name in self.sentences.phrases.names]
        ends = (end for end in range(len(tokens), 0, -1) if _ends_with(tokens[:end], names))
        return next((tokens[end:] for end in ends), None)

    def _is_mention(self, tokens: Tokens, rest: Tokens) -> bool:
        """Whether the name is part of a sentence, as in "the moderator said"."""
        named = tokens[: len(tokens) - len(rest)]
        names = [self._tokens(name) for name in self.sentences.phrases.names]
        with_article = [article + name for article in self._listed("articles") for name in names]
        reports = self._listed("reports")
        return _ends_with(named, with_article) or any(rest[: len(r)] == r for r in reports)

    # The end of a speech

    @cached_property
    def _endings(self) -> set[Tokens]:
        return set(map(self._tokens, self.sentences.of(SPEECH, "done")))

    def _split_at_ending(self, text: str) -> tuple[Tokens, Tokens] | None:
        tokens = self._without_farewells(self._tokens(text))
        for start, first in enumerate(tokens):
            # A pause may fall inside the ending itself.
            ending = tuple(token for token in tokens[start:] if token not in MARKS)
            if first not in MARKS and ending in self._endings:
                return tokens[:start], ending
        return None

    def _without_farewells(self, tokens: Tokens) -> Tokens:
        tokens = _unpunctuated(tokens)
        for farewell in self._listed("farewells"):
            if tokens not in self._endings and _ends_with(tokens, [farewell]):
                return self._without_farewells(tokens[: -len(farewell)])
        return tokens

    def _listed(self, key: str) -> list[Tokens]:
        return self.sentences.tokenised(key)


def _opens_with_objection(terms: list[Term]) -> bool:
    for term in terms:
        if term.meaning == "no" or term.is_any(Kind.CORRECTIONS | Kind.NEGATIONS):
            return True
        if isinstance(term.meaning, int):
            break
    return False


def _ends_with(tokens: Tokens, phrases: list[Tokens]) -> bool:
    return any(tokens[-len(phrase) :] == phrase for phrase in phrases)


def _unpunctuated(tokens: Tokens) -> Tokens:
    """Without the marks at its end."""
    while tokens and tokens[-1] in MARKS:
        tokens = tokens[:-1]
    return tokens
