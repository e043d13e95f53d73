"""Choosing one setting from a list: a rule set, a pack, a language, or how the table plays."""

from pathlib import Path

from narrator.game.rules import RULE_SETS, Value, spelt
from narrator.script.pack import languages, shipped_packs
from narrator.script.wording import Script
from narrator.settings.remembered import club_answer, remember_club_answer
from narrator.table.dialogue.conversation import Conversation
from narrator.table.dialogue.menus import pick_label
from narrator.table.room import Room

CHOICES: dict[str, tuple[str | bool, ...]] = {
    "rules": tuple(RULE_SETS),
    "deal": ("box", "cards"),
    "blind": (True, False),
    "station": ("centre", "round"),
    "voting": ("point", "roll_call"),
    "timers": (True, False),
    "night_turns": ("auto", "brisk", "fixed"),
    "night": ("called", "together"),
    "dead_follow": (True, False),
}
SPEECH_SECONDS = (30, 45, 60, 90, 120, 180)


def label_of(script: Script, value: str | bool) -> str:
    return script.term(f"value.{spelt(value)}" if isinstance(value, bool) else f"option.{value}")


def choose_setting(conversation: Conversation, key: str) -> None:
    term, values = conversation.room.script.term, CHOICES[key]
    labels = [label_of(conversation.room.script, value) for value in values]
    if (index := pick_label(conversation, term(f"menu.{key}"), labels)) is not None:
        set_choice(conversation.room, key, values[index])


def set_choice(room: Room, key: str, value: Value) -> None:
    apply = room.preferences.keep if key == "blind" else room.preferences.change
    apply(**{key: value})
    if key == "rules" and value != "club" and club_answer():
        remember_club_answer(False)


def choose_speech_length(conversation: Conversation) -> None:
    room, term = conversation.room, conversation.room.script.term
    labels = [*(term("option.seconds", count=s) for s in SPEECH_SECONDS), term("option.untimed")]
    if (index := pick_label(conversation, term("menu.speeches"), labels)) is not None:
        set_speech_length(room, (*SPEECH_SECONDS, None)[index])


def set_speech_length(room: Room, seconds: int | None) -> None:
    """With None, speeches are not timed."""
    if seconds is None:
        room.preferences.change(timers=False)
    else:
        last_words = min(seconds, room.config.last_words_seconds)
        room.preferences.change(timers=True, speech_seconds=seconds, last_words_seconds=last_words)


def choose_pack(conversation: Conversation) -> None:
    room, term = conversation.room, conversation.room.script.term
    packs = shipped_packs(room.script.language)
    labels = [term("option.no_pack"), *(term(f"pack.{pack}") for pack in packs)]
    if (index := pick_label(conversation, term("menu.pack"), labels)) is not None:
        # The language may have come from the old pack, and is kept if it is one that ships.
        language = room.script.language if room.script.language in languages() else languages()[0]
        room.preferences.change(pack=Path(packs[index - 1]) if index else None, language=language)


def choose_language(conversation: Conversation) -> None:
    room, codes = conversation.room, languages()
    labels = [room.script.term(f"language.{code}") for code in codes]
    if (index := pick_label(conversation, room.script.term("menu.language"), labels)) is not None:
        room.preferences.keep(language=codes[index])
