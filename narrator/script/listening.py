"""The grammar of a question: its keywords, and the parser of its sentences."""

from collections.abc import Mapping
from dataclasses import replace

from narrator.script.expected import DISCUSSION, Expected
from narrator.script.grammar import Grammar
from narrator.script.parser import Parser
from narrator.script.phrases import COMMANDS, SEAT
from narrator.script.sentences import OTHER
from narrator.script.wording import Script


def grammar_for(script: Script, expected: Expected) -> Grammar:
    parser, asks = script.parser(expected), bool(expected.words or expected.numbers)
    # A list's "yes" is a word of sentences only, so that it cannot be mistaken for a seat.
    words = [word for word in expected.words if not (expected.numbers and word == "yes")]
    keywords = parser.sentences.phrases.grammar(
        (*words, "repeat") if asks else (),
        (*expected.calls, *words, *COMMANDS),
        expected.players,
        range(1, expected.numbers + 1),
    )
    if expected.numbers:
        answers = _without_lead_ins(keywords.answers)
        has_names = bool(parser.sentences.phrases.spoken_names)
        return replace(keywords, answers=answers, parser=parser, has_names=has_names)
    # Where no seat is asked for, "yeah" is heard as quickly as "yes". Each such word costs the
    # others a little in noise, so there are few. Decoys keep "not sure" from passing for "sure".
    quick = parser.sentences.words("heard_at_once")
    synonyms = {s: word for word in words for s in _sentences(parser, word) if s in quick}
    answers = synonyms | dict(keywords.answers)
    # A decoy such as "no one" would make every "no" wait to see whether it goes on.
    others = [s for s in _sentences(parser, OTHER) if SEAT not in s and s.split()[0] not in answers]
    decoys = (*keywords.decoys, *others)
    addressed = {**_calls_to_vote(script, parser), **keywords.addressed}
    return Grammar(answers, addressed, decoys, parser=parser)


def _calls_to_vote(script: Script, parser: Parser) -> dict[str, str]:
    """The shortest ways to end an open discussion are keywords too, which are heard more surely."""
    if parser.expected.talk_topic != DISCUSSION:
        return {}
    shortest = [s for s in parser.sentences.of(DISCUSSION, "done") if len(s.split()) <= 2]
    return {f"{name} {sentence}": "done" for name in script.phrases.names for sentence in shortest}


def _without_lead_ins(answers: Mapping[str, str]) -> dict[str, str]:
    """Leave "a tie" to be heard as a sentence, or a lone "eight" would be heard as its "a"."""
    return {
        phrase: meaning
        for phrase, meaning in answers.items()
        if meaning.isdecimal() or answers.get(phrase.partition(" ")[2]) != meaning
    }


def _sentences(parser: Parser, meaning: str) -> list[str]:
    topics = parser.sentences.topics(parser.expected)
    return [sentence for topic in topics for sentence in parser.sentences.of(topic, meaning)]
