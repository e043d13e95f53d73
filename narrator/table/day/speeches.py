"""A speech: its timer, and the claims that may interrupt it."""

from dataclasses import replace

from narrator.game.answers import Refused
from narrator.game.cues import DONE, Answer, Ask, AskKind, say
from narrator.script import narration
from narrator.script.expected import SPEECH
from narrator.table.dialogue.conversation import Conversation
from narrator.table.dialogue.prompts import buttons
from narrator.table.dialogue.question import Question, Reply, Timer
from narrator.table.ports import Option, Prompt
from narrator.table.public_game import PublicGame

WARNING_SECONDS = 15


class Speeches:
    def __init__(self, conversation: Conversation, game: PublicGame) -> None:
        self._conversation, self._room, self._game = conversation, conversation.room, game
        self._timer: tuple[Ask, int, Timer] | None = None  # It is for this speech in this round.

    def answer(self, ask: Ask) -> Answer:
        """Raises `Interruption`."""

        def check(reply: Reply) -> Answer:
            if reply.answer.word in ask.claims and not reply.answer.seats:
                return reply.answer  # Whose claim it is will be asked next.
            return self._game.fit(reply.answer)

        question = Question(
            narration.question(ask),
            hint="speech",
            topics=(SPEECH,),
            check=check,
            keys={"": "done"},
            calls=("done", "pass", *ask.claims),
            prompts=self._prompts(ask),
            speaker=ask.to[0],
            timer=self._timer_for(ask),
            of_game=True,
        )
        while True:
            reply = self._conversation.ask(question)
            if reply.answer == DONE:
                self._timer = None
                return DONE
            if claim := self._confirmed_claim(ask, reply):
                return claim
            question = replace(question, cue=say("speech.go_on", seat=ask.to[0]))

    def _timer_for(self, ask: Ask) -> Timer | None:
        """A speech that was interrupted goes on with the time that it had left."""
        config, night = self._room.config, self._game.view.night
        if not config.timers:
            return None
        if not self._timer or self._timer[:2] != (ask, night):
            is_last = ask.kind is AskKind.LAST_WORDS
            seconds = config.last_words_seconds if is_last else config.speech_seconds
            self._timer = ask, night, Timer(seconds, min(WARNING_SECONDS, seconds // 2) or None)
        return self._timer[2]

    def _prompts(self, ask: Ask) -> dict[int, Prompt]:
        """Everybody is offered the same claims, so a glance at a phone tells nothing."""
        script, prompts = self._room.script, {}
        for seat in {*self._game.view.alive, *ask.to}:
            speaking = seat in ask.to
            claims = tuple(
                Option(f"{claim} {seat}", script.term(f"button.{claim}"), grave=True)
                for claim in ask.claims
                if speaking or claim not in ask.speaker_only
            )
            if speaking:
                options = (*buttons(script, "done"), *claims)
                prompts[seat] = Prompt(ask.id, script.term("prompt.speaking"), options)
            elif claims:
                prompts[seat] = Prompt(ask.id, script.term("prompt.listening"), claims)
        return prompts

    def _confirmed_claim(self, ask: Ask, reply: Reply) -> Answer | None:
        word, seat = reply.answer.word, reply.answer.seat or reply.seat
        if not seat:
            seat = ask.to[0] if word in ask.speaker_only else self._conversation.pick_seat()
        if not seat:
            return None
        try:
            claim = self._game.fit(Answer(word, (seat,)))
        except Refused as refusal:
            self._room.announcer.say(refusal.cue)
            return None
        if reply.seat == seat and seat in self._room.devices.with_phone():
            return claim  # His phone has already asked whether he is sure.
        sure = self._conversation.confirm_by_key(say(f"claim.{word}", seat=seat), owner=seat)
        return claim if sure else None
