"""What is wrong in a pack's `[sentences]` and `[vocabulary]`."""

import re
from collections.abc import Iterator

from narrator.common.errors import quoted
from narrator.game.rules import MOST_PLAYERS
from narrator.script.examples import ROLE
from narrator.script.phrases import ANSWERS, COMMANDS, NUMBER, QUESTIONS, SEAT
from narrator.script.sentences import ABOUT, CALL, NAMES_SEAT, OTHER, SOUNDS_LIKE
from narrator.script.source import SENTENCE_TABLES, Source
from narrator.script.templates import expand

MAX_SENTENCES = 20_000


def is_sentence_key(english: Source, table: str, key: str) -> bool:
    """A topic may be given a meaning that it has no sentences for in English."""
    if table == "vocabulary":
        return bool(re.fullmatch(rf"{re.escape(SOUNDS_LIKE)}[1-9][0-9]?", key))
    topic, _, meaning = key.rpartition(".")
    if topic == ABOUT:
        return f"role.{meaning}" in english.tables["terms"]
    topics = {known.rpartition(".")[0] for known in english.tables[table]}
    return topic in topics and meaning in (*ANSWERS, *COMMANDS, *QUESTIONS, NAMES_SEAT, OTHER)


def slots_of(table: str, key: str) -> list[str]:
    if table == "vocabulary":
        return [NUMBER]
    return [SEAT, ROLE] if key == f"{CALL}.{OTHER}" else [SEAT]


def template_faults(table: str, key: str, template: str) -> Iterator[str]:
    try:
        sentences = expand(template)
    except ValueError as error:
        yield f"{quoted(template)} {error}"
        return
    if any(map(str.isdecimal, template)):
        yield f"{quoted(template)} has digits; write a number in words"
    if table == "sentences" and not key.endswith(f".{OTHER}"):
        fewest = int(key.endswith(f".{NAMES_SEAT}"))
        if not all(fewest <= sentence.count(SEAT) <= 1 for sentence in sentences):
            yield f"{quoted(template)} {'needs' if fewest else 'may have'} {SEAT}, once"


def too_many_sentences(own: Source) -> Iterator[tuple[tuple[str, str], str]]:
    """Count what the templates stand for, and stop at the key that passes the limit."""
    count = 0
    for table, key in own.files:
        for template in own.texts(table, key) if table in SENTENCE_TABLES else ():
            try:
                count += len(expand(template)) * (MOST_PLAYERS if NUMBER in template else 1)
            except ValueError:
                count += MAX_SENTENCES // 20  # Its own fault is reported, unless there are many.
            if count > MAX_SENTENCES:
                yield (table, key), f"takes the pack past {MAX_SENTENCES:,} sentences, written out"
                return
