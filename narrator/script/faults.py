"""What would crash, silence or confuse a game. A pack with any such fault is not loaded.

A line may use only the placeholders that its English line has. The rules give a public line only
announced facts, so no pack can make it reveal a secret.
"""

import re
from collections import Counter
from collections.abc import Iterator

from narrator.common.errors import quoted, unknown
from narrator.game.cues import Answer
from narrator.game.rules import MOST_PLAYERS
from narrator.roles.written.reading import shipped_definitions
from narrator.script.phrases import ANSWERS, COMMANDS, SEAT, Phrases, parts_of
from narrator.script.sentence_faults import (
    is_sentence_key,
    slots_of,
    template_faults,
    too_many_sentences,
)
from narrator.script.source import (
    LINE_TABLES,
    PHRASE_TABLES,
    SENTENCE_TABLES,
    SINGULAR,
    WITHOUT_KEYS,
    Source,
)
from narrator.script.wording import COUNTED, PLACEHOLDER

MAX_PIECE_CHARACTERS = 40
MAX_REPEATS = 3
MAX_SPOKEN_PHRASES = 10_000

_NUMBER_KEY = "(0|[1-9][0-9]{0,3})"
# These terms are repeated up to forty times in a list, so their length is limited.
_PIECE = re.compile(r"seat|seats|listed_seat|named_seat|half|nobody|(list|count)\..*")
# English does not say these details, but their lines are given them and a pack may use them.
_UNSAID_IN_ENGLISH = {
    ("public", "discussion.clockwise"): "{seat}",
    ("public", "discussion.counterclockwise"): "{seat}",
    ("public", "sheriff.vote.opens"): "{seats}",
    ("public", "vote.sheriff"): "{seat}",
}
_MAY_BE_PUNCTUATION = "list.last_clause"  # Mandarin joins clauses with a comma alone.
_MAY_BE_EMPTY = ("phrases.fillers", "phrases.decoys")


def faults(own: Source, english: Source) -> Iterator[tuple[tuple[str, str], str]]:
    """Check each key of a pack by itself, and yield its table and key with what is wrong."""
    oversized = dict(too_many_sentences(own))
    for table, key in own.files:
        texts = own.texts(table, key)
        if not _is_known(english, model_table(table), key):
            found = [_unknown_key(english, model_table(table), key)]
        elif table in PHRASE_TABLES:
            found = [*_phrase_faults(english, table, key, texts)]
        elif table in SENTENCE_TABLES and oversized:
            found = [oversized[table, key]] if (table, key) in oversized else []
        elif table in SENTENCE_TABLES:
            found = [*_sentence_faults(table, key, texts)]
        elif table == "spellings":
            found = [*_spelling_faults(key, *texts)]
        elif table != "pack":
            found = [*_line_faults(english, model_table(table), key, texts)]
        else:
            continue
        yield from (((table, key), fault) for fault in dict.fromkeys(found))


def model_table(table: str) -> str:
    """The English table that decides which keys and placeholders this one may have."""
    return "public" if table == WITHOUT_KEYS else table


def placeholders(english: Source, table: str, key: str) -> list[str]:
    """The names that a line may use. A line and its singular are handed the same details."""
    line = plural_of(english, table, key)
    texts = english.texts(table, line) + english.texts(table, line + SINGULAR)
    texts.append(_UNSAID_IN_ENGLISH.get((table, line), ""))
    return list(dict.fromkeys(name for text in texts for name in PLACEHOLDER.findall(text)))


def plural_of(english: Source, table: str, key: str) -> str:
    line = key.removesuffix(SINGULAR)
    return line if table in LINE_TABLES and line in english.tables[table] else key


def _is_known(english: Source, table: str, key: str) -> bool:
    if table == "numbers":
        return bool(re.fullmatch(_NUMBER_KEY, key))
    if key in english.tables[table] or table == "spellings":
        return True
    if table in SENTENCE_TABLES:
        return is_sentence_key(english, table, key)
    if plural_of(english, table, key) != key:
        return not {*COUNTED, "seats"}.isdisjoint(placeholders(english, table, key))
    return table == "terms" and bool(re.fullmatch(rf"count\.{_NUMBER_KEY}", key))


def _unknown_key(english: Source, table: str, key: str) -> str:
    if table == "numbers":
        return 'the key should be a number from 0 to 9999, as in 7 = "seven"'
    if others := [other for other, name in english.files if name == key]:
        return f"this key belongs in [{others[0]}]"
    for role in shipped_definitions():
        if table in LINE_TABLES and role.id in key.split("."):
            return f"this role is written as data; reword it by defining [role.{role.id}] again"
    message = unknown("key", key, english.tables[table])
    return re.sub("; choose from .{200,}", "; `narrator script new` writes out every key", message)


def _line_faults(english: Source, table: str, key: str, texts: list[str]) -> Iterator[str]:
    allowed = placeholders(english, table, key)
    if len(texts) > 1 and table != "public":
        yield "only a public line can have several wordings"
    for text in texts:
        yield from _brace_faults(text, allowed)
        if max(Counter(PLACEHOLDER.findall(text)).values(), default=0) > MAX_REPEATS:
            yield f"uses a placeholder more than {MAX_REPEATS} times"
        needs_words = all(map(_has_words, english.texts(table, key)))
        if needs_words and not (_has_words(text) or (text and key == _MAY_BE_PUNCTUATION)):
            yield "is empty"
        if (table, key) == ("terms", "numerals") and text not in ("digits", "words"):
            yield unknown("value", text, ("digits", "words"))
        if table == "terms" and _PIECE.fullmatch(key):
            if len(text) > MAX_PIECE_CHARACTERS:
                yield f"is longer than {MAX_PIECE_CHARACTERS} characters"
            yield from (f"needs {{{n}}}, once" for n in allowed if text.count(f"{{{n}}}") != 1)


def _brace_faults(text: str, allowed: list[str]) -> Iterator[str]:
    offer = ", ".join(f"{{{name}}}" for name in allowed) or "none"
    for name in PLACEHOLDER.findall(text):
        if name not in allowed:
            yield f"unknown placeholder {quoted(f'{{{name}}}')}; it may use {offer}"
    if re.search("[{}｛｝]", PLACEHOLDER.sub("", text)):
        yield "has a stray brace; a placeholder looks like {seat}"


def _phrase_faults(english: Source, table: str, key: str, phrases: list[str]) -> Iterator[str]:
    if not phrases and f"{table}.{key}" not in _MAY_BE_EMPTY:
        yield "needs at least one phrase"
    allowed, models = placeholders(english, table, key), english.texts(table, key)
    for phrase in phrases:
        yield from _brace_faults(phrase, allowed)
        for slot in (f"{{{name}}}" for name in allowed):
            fewest = all(slot in model for model in models)
            if not fewest <= phrase.count(slot) <= 1:
                yield f"{quoted(phrase)} needs {slot}, once"
        if not _has_words(phrase.replace(SEAT, "")):
            yield f"{quoted(phrase)} has no words"
        if any(map(str.isdecimal, phrase)):
            yield f"{quoted(phrase)} has digits; write a number in words"


def _sentence_faults(table: str, key: str, templates: list[str]) -> Iterator[str]:
    for template in templates:
        yield from _brace_faults(template, [slot.strip("{}") for slot in slots_of(table, key)])
        yield from template_faults(table, key, template)


def _spelling_faults(typed: str, meant: str) -> Iterator[str]:
    # Keypads and programs answer in ASCII, so a pack must not respell ASCII characters.
    if len(typed) != 1 or typed.isascii() or typed.isdecimal():
        yield "the key should be one character, and not ASCII or a digit"
    if not (meant.isalpha() and len(meant) <= 4):
        yield "should be one to four letters or characters"


def _has_words(text: str) -> bool:
    return any(map(str.isalnum, text))


def clashes(own: Source, whole: Source, phrases: Phrases) -> Iterator[str]:
    """Find phrases that could mean two things once a pack is laid over its base.

    The pack must already have passed `faults`.
    """
    if not any(own.tables[table] for table in (*PHRASE_TABLES, "spellings")):
        return
    if shared := [*_shared_phrases(own, whole, phrases)]:
        yield from shared
    elif (count := _spoken_phrases(phrases)) > MAX_SPOKEN_PHRASES:
        yield (
            f"{whole.place('phrases', 'seats')}: with the names, words and numbers this makes "
            f"{count:,} phrases, and the limit is {MAX_SPOKEN_PHRASES:,}"
        )
    else:
        yield from _misreadings(own, whole, phrases)


def _shared_phrases(own: Source, whole: Source, phrases: Phrases) -> Iterator[str]:
    # Programs answer with a word's id, so each id counts as a phrase for that word.
    owners = {phrases.tokens(word): ("words", word) for word in (*ANSWERS, *COMMANDS)}
    keys = [k for k in whole.files if k[0] in PHRASE_TABLES and k != ("phrases", "decoys")]
    # The pack's own keys come last, so that a clash is reported in the pack and not in its base.
    for table, key in sorted(keys, key=own.files.__contains__):
        for part in (part for phrase in whole.texts(table, key) for part in parts_of(phrase)):
            other = owners.setdefault(phrases.tokens(part), (table, key))
            if other != (table, key) and {other[0], table} != {"phrases"}:
                yield (
                    f"{whole.place(table, key)}: {quoted(part)} is also a phrase of "
                    f"{'.'.join(other)}; one phrase cannot mean two things"
                )


def _spoken_phrases(phrases: Phrases) -> int:
    numbers = sum(len(phrases.numbers[seat]) for seat in range(1, MOST_PLAYERS + 1))
    seats = numbers * len(phrases.seats)
    words = sum(seats if SEAT in p else 1 for ways in phrases.words.values() for p in ways)
    return seats + words * len(phrases.names)


def _misreadings(own: Source, whole: Source, phrases: Phrases) -> Iterator[str]:
    """Find phrases that are misread when combined, as `{number} one` is with "twenty"."""
    seats = range(1, MOST_PLAYERS + 1)
    grammar = phrases.grammar(phrases.words, phrases.words, MOST_PLAYERS, seats)
    found: dict[tuple[str, str], str] = {}
    for phrase, meant in (*grammar.answers.items(), *grammar.addressed.items()):
        if (read := phrases.read(phrase)) != (answer := Answer.of(meant)):
            key = ("words", answer.word) if answer.word else ("phrases", "seats")
            found.setdefault(key, f"{quoted(phrase)} would mean {read or 'nothing'}, not {meant}")
    mine = [key for key in found if key in own.files]
    yield from (f"{whole.place(*key)}: {found[key]}" for key in mine or found)
