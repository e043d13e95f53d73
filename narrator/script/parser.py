"""The one parser of what players say and type, for one open question."""

from collections.abc import Iterator
from dataclasses import replace
from functools import cached_property

from narrator.common.text import name_of
from narrator.game.cues import NO, PASS, Answer
from narrator.game.rules import MOST_PLAYERS
from narrator.script.answer_parser import NOT_UNDERSTOOD, REMARK, Parsed, parse_answer
from narrator.script.call_parser import TAKE_A_SEAT, parse_call
from narrator.script.endings import Endings
from narrator.script.expected import Expected
from narrator.script.homophones import with_homophones, with_listed_homophones
from narrator.script.lexicon import Kind, Lexicon, Term, Tokens, ends_with, unpunctuated
from narrator.script.phrases import COMMANDS, MARKS, QUESTIONS
from narrator.script.sentences import ABOUT, Sentences

_LONGEST_OBJECTION = 16  # This is a count of tokens.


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
        if self.expected.labels:  # A label is known without its commas.
            tokens = tuple(token for token in tokens if token != ",")
        parsed, command = self._answer(tokens, typed=True), self._call(tokens)
        if parsed.answer and not (command and command.word in TAKE_A_SEAT):
            return parsed
        if self.expected.is_speech and self.endings.ends_speech(text):
            return Parsed(Answer("done"))
        if (word := name_of(text)) in QUESTIONS and word != ABOUT:
            return Parsed(Answer(word))
        # An answer that does not fit is passed on, so that the rules can say what is wrong with it.
        return Parsed(command or exact)

    def spoken(self, text: str, homophones: bool = True) -> Parsed:
        """What a recogniser wrote, with a comma at each pause."""
        tokens = self._tokens(text)
        if self.expected.several:
            tokens = with_listed_homophones(tokens, self.sentences.homophones, self._lexicon(False))
        words = unpunctuated(tokens)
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
        commands = filter(None, map(self._call, self._with_homophones(rest)))
        # Only an order or a day can make use of a seat that sounds like another word.
        command = max(commands, key=lambda command: len(command.seats), default=None)
        # "Let's warn seven" names a seat too, but does not answer the question with it.
        is_order = command is not None and command.word in TAKE_A_SEAT
        if (
            not (is_order or self.expected.talk_topic)
            and (parsed := self.spoken(" ".join(rest))).answer
        ):
            return parsed
        if command:
            return Parsed(command) if all(0 < n <= MOST_PLAYERS for n in command.seats) else REMARK
        is_denial = any(term.is_any(Kind.NEGATIONS) for term in self._call_lexicon.split(rest))
        return REMARK if is_denial else NOT_UNDERSTOOD

    def names_absent_seat(self, text: str) -> bool:
        """Whether it holds a number above every seat that could be the answer."""
        highest = (self.expected.corrects or self.expected).numbers
        terms = self._lexicon(False).split(self._tokens(text))
        return any(isinstance(term.meaning, int) and term.meaning > highest for term in terms)

    @cached_property
    def endings(self) -> Endings:
        return Endings(self.sentences)

    # Answers

    def _fits(self, answer: Answer) -> bool:
        word, expected = answer.word, self.expected
        if word and answer.seats:
            return word in (*TAKE_A_SEAT, *expected.beside_seats)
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
        for start in range(min(len(tokens), _LONGEST_OBJECTION)):
            objection = parse_answer(self._lexicon(typed).split(tokens[:start]), self.expected)
            if start and objection.answer != NO:
                continue
            if start and tokens[start - 1] not in MARKS and self._is_negation(tokens[:start]):
                continue
            answer = (parsed := self._corrected._answer(tokens[start:], typed)).answer
            if answer and (answer.seats or (answer == PASS and start)):
                return Parsed(Answer("no", answer.seats or (0,)), may_go_on=parsed.may_go_on)
        return None

    def _with_homophones(self, tokens: Tokens) -> Iterator[Tokens]:
        return with_homophones(tokens, self.sentences.homophones, self._lexicon(False))

    def _leads_in(self, tokens: Tokens) -> bool:
        """Whether it may be "I vote for" with the seat still to come, and not "I vote four"."""
        lexicon = self._lexicon(False)
        return len(lexicon.split(tokens)) <= len(lexicon.split(tokens[:-1]))

    def _is_negation(self, tokens: Tokens) -> bool:
        return self._lexicon(False).split(tokens)[-1].is_any(Kind.NEGATIONS)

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
        ends = (end for end in range(len(tokens), 0, -1) if ends_with(tokens[:end], names))
        return next((tokens[end:] for end in ends), None)

    def _is_mention(self, tokens: Tokens, rest: Tokens) -> bool:
        """Whether the name is part of a sentence, as in "the moderator said"."""
        named = tokens[: len(tokens) - len(rest)]
        names = [self._tokens(name) for name in self.sentences.phrases.names]
        with_article = [
            article + name for article in self.sentences.tokenised("articles") for name in names
        ]
        reports = self.sentences.tokenised("reports")
        return ends_with(named, with_article) or any(rest[: len(r)] == r for r in reports)


def _opens_with_objection(terms: list[Term]) -> bool:
    for term in terms:
        if term.meaning == "no" or term.is_any(Kind.CORRECTIONS | Kind.NEGATIONS):
            return True
        if isinstance(term.meaning, int):
            break
    return False
