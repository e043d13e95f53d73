"""What `script check` finds beyond a pack's faults: a game would run, but less well."""

from collections.abc import Callable, Iterator

from narrator.common.errors import quoted
from narrator.common.text import name_of, words_only
from narrator.game.rules import MOST_PLAYERS
from narrator.script.faults import model_table, plural_of
from narrator.script.pack import Pack
from narrator.script.phrases import parts_of
from narrator.script.scenes import SCENES
from narrator.script.source import DOCTOR, LINE_TABLES, SENTENCE_TABLES, SINGULAR, WITHOUT_KEYS

_SEAT_SLOTS = ("{seat}", "{seats}", "{target}", "{targets}")
_SPOKEN_KEYS = {
    *(("phrases", "names"), ("phrases", "seats")),
    *(("numbers", str(seat)) for seat in range(1, MOST_PLAYERS + 1)),
}


def missing(pack: Pack) -> Iterator[str]:
    """The keys that a whole language needs. Singulars are left to those that have them."""
    english = pack.english
    for (table, key), file in english.files.items():
        optional = (
            table in ("pack", *SENTENCE_TABLES)
            or (table == DOCTOR and not pack.own.tables[DOCTOR])  # The doctor then speaks English.
            or (table == "numbers" and (table, key) not in _SPOKEN_KEYS)
            or key in SCENES.values()
            or (table == "phrases" and key in ("fillers", "decoys"))
            or plural_of(english, model_table(table), key) != key
        )
        if not optional and (table, key) not in pack.own.files:
            yield f"{pack.folder / file.name}: {table}.{key}: is missing"


def unnamed_seats(pack: Pack) -> Iterator[str]:
    """Lines that no longer say whom they are about."""
    for table, key in pack.own.files:
        if (model := model_table(table)) not in LINE_TABLES or key in SCENES.values():
            continue
        line = plural_of(pack.english, model, key)
        models = pack.english.texts(model, line) + pack.english.texts(model, line + SINGULAR)
        for slot in _SEAT_SLOTS:
            always = models and all(slot in text for text in models)
            if always and not all(slot in text for text in pack.own.texts(table, key)):
                yield f"{pack.own.place(table, key)}: leaves out {slot}"


def lost_page_wordings(pack: Pack) -> Iterator[str]:
    """Reworded lines that usually have a wording without keys. They are no fault, only a risk."""
    for key in pack.own.tables["public"]:
        if key in pack.english.tables[WITHOUT_KEYS] and not pack.script.has(WITHOUT_KEYS, key):
            yield (
                f"{pack.own.place('public', key)}: phones show this as it is; "
                f"if it speaks of keys, add {WITHOUT_KEYS}.{key}"
            )


def unheard(pack: Pack, unknown_words: Callable[[list[str]], list[str]]) -> Iterator[str]:
    """Words of an answer, or of a role's name, that the speech model does not know."""
    places = [
        (pack.own.place(table, key), word)
        for table, key in pack.own.files
        if table == "words" or (table, key) in _SPOKEN_KEYS
        for phrase in pack.own.texts(table, key)
        for word in " ".join(parts_of(phrase)).split()
    ]
    places += _names_of_roles(pack)
    lacking = unknown_words([word for _, word in places]) if places else []
    for place, word in dict.fromkeys(places):
        if word in lacking:
            yield f"{place}: the recogniser does not know {quoted(word)}"


def _names_of_roles(pack: Pack) -> Iterator[tuple[str, str]]:
    for table in pack.own.roles:
        if role := pack.roles[0].roles.get(name_of(table.name)):
            words = role.words_in(pack.language)
            key = "heard_as" if "heard_as" in words else "name"
            for word in words_only(words[key]).split():
                yield f"{table.file}: role.{role.id}.{key}", word
