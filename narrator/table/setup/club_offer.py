"""Offering the club rules to a Chinese table, which may not know that the default differs."""

from narrator.game.cues import YES, say
from narrator.settings.dealer import house_rules_for, named_rule_set
from narrator.settings.remembered import club_answer, remember_club_answer
from narrator.table.dialogue.conversation import Conversation
from narrator.table.dialogue.question import YES_NO, Question
from narrator.table.room import Room

_WAITING_SECONDS = 15
_DESCRIBED_RULES = {"win", "reveal_roles", "self_destruct"}  # The offer says what these will be.


class ClubOffer:
    """It is made once. A yes holds on later evenings, until the menu chooses another rule set."""

    def __init__(self, conversation: Conversation, is_scripted: bool) -> None:
        self._conversation, self._room = conversation, conversation.room
        self._is_due = not is_scripted

    def withdraw(self) -> None:
        """A table that has played a game keeps its rules for the evening."""
        self._is_due = False

    def make_if_due(self) -> bool:
        """Returns whether the rules have changed."""
        room = self._room
        if not (self._is_due and _is_chinese(room)) or _has_named_rules(room):
            return False
        self._is_due = False
        if (is_wanted := club_answer()) is None:
            remember_club_answer(False)  # It has been offered, even if the table now switches off.
            remember_club_answer(is_wanted := self._ask())
        if is_wanted:
            room.preferences.change(rules="club")
        return is_wanted

    def _ask(self) -> bool:
        room, cue = self._room, say("setup.offer_club")
        until: float | None = None

        def has_waited() -> bool:
            """The wait starts when the question has been put. Chatter does not lengthen it."""
            nonlocal until
            until = until or room.now() + _WAITING_SECONDS * room.config.pace
            is_keying = room.inputs.has_early_input or room.inputs.keys.unfinished()
            return room.now() >= until + (_WAITING_SECONDS if is_keying else 0)

        question = Question(
            cue, hint="yes_no", topics=(cue.id,), words=YES_NO, keys={"": "no"}, gathered=has_waited
        )
        return self._conversation.ask(question).answer == YES


def _is_chinese(room: Room) -> bool:
    is_named_in_chinese = any("\u3400" <= letter <= "\u9fff" for letter in room.config.board or "")
    return is_named_in_chinese or room.script.language[:2] == "zh"


def _has_named_rules(room: Room) -> bool:
    config = room.config
    return bool(named_rule_set(config) or _DESCRIBED_RULES & house_rules_for(config).keys())
