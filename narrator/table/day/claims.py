"""The claims that may interrupt talk: offering them on phones, and making sure of one."""

from narrator.game.answers import Refused
from narrator.game.cues import DONE, Answer, Ask, say
from narrator.game.discussion import SELF_DESTRUCT_CLAIM
from narrator.game.election import WITHDRAW_CLAIM
from narrator.table.dialogue.conversation import Conversation
from narrator.table.dialogue.question import Reply
from narrator.table.page_views import Option
from narrator.table.public_game import PublicGame


class Claims:
    def __init__(self, conversation: Conversation, game: PublicGame) -> None:
        self._conversation, self._room, self._game = conversation, conversation.room, game

    def check(self, ask: Ask, reply: Reply) -> Answer:
        if reply.answer.word in ask.claims and not reply.answer.seats:
            return reply.answer  # Whose claim it is will be asked next.
        if (answer := self._game.fit(reply.answer)) == DONE:
            # One player may end his own speech, but not the talk of all.
            self._room.authority.check_public_answer(reply.seat, ask.to if len(ask.to) < 2 else ())
        return answer

    def buttons(self, ask: Ask, seat: int) -> tuple[Option, ...]:
        """They depend on public facts alone, so a glance at a phone tells nothing."""
        term, is_candidate = self._room.script.term, seat in self._game.view.candidates
        return tuple(
            Option(f"{claim} {seat}", term(f"button.{claim}"), True, self._warning(claim))
            for claim in ask.claims
            if seat in ask.to or claim not in ask.speaker_only
            if is_candidate or claim != WITHDRAW_CLAIM
        )

    def _warning(self, claim: str) -> str:
        """Any candidate may withdraw, but the other claims are true only for certain roles."""
        if claim == WITHDRAW_CLAIM:
            return ""
        term = self._room.script.term
        return term("warning.explode" if claim == SELF_DESTRUCT_CLAIM else "warning.claim")

    def confirmed(self, ask: Ask, reply: Reply) -> Answer | None:
        word, seat = reply.answer.word, reply.answer.seat or reply.seat
        if not seat:
            is_speakers = word in ask.speaker_only and len(ask.to) == 1
            seat = ask.to[0] if is_speakers else self._conversation.pick_seat()
        if not seat:
            return None
        try:
            self._room.authority.check_public_answer(reply.seat, (seat,))
            claim = self._game.fit(Answer(word, (seat,)))
        except Refused as refusal:
            self._room.announcer.say(refusal.cue)
            return None
        if reply.by_phone:
            return claim
        if word == WITHDRAW_CLAIM and self._game.can_take_back(claim):
            return claim
        sure = self._conversation.confirm_by_key(say(f"claim.{word}", seat=seat), claimant=seat)
        return claim if sure else None
