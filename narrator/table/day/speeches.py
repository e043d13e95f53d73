"""One player's speech, and its timer."""

from dataclasses import replace
from functools import partial

from narrator.game.cues import DONE, Answer, Ask, AskKind, say
from narrator.script import narration
from narrator.script.expected import SPEECH
from narrator.table.day.claims import Claims
from narrator.table.day.saved_timer import saved_timer
from narrator.table.dialogue.conversation import Conversation
from narrator.table.dialogue.prompts import buttons
from narrator.table.dialogue.question import Question, Timer
from narrator.table.page_views import Prompt
from narrator.table.public_game import PublicGame

WARNING_SECONDS = 15


class Speeches:
    def __init__(self, conversation: Conversation, game: PublicGame) -> None:
        self._conversation, self._room, self._game = conversation, conversation.room, game
        self._claims = Claims(conversation, game)
        self._timer: tuple[Ask, int, Timer] | None = None  # It is for this speech in this round.

    def answer(self, ask: Ask) -> Answer:
        """Raises `Interruption`."""
        question = Question(
            narration.question(ask),
            hint="speech",
            topics=(SPEECH,),
            check=partial(self._claims.check, ask),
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
                self._game.drop_progress()
                return DONE
            if claim := self._claims.confirmed(ask, reply):
                return claim
            question = replace(question, cue=say("speech.go_on", seat=ask.to[0]))

    def _timer_for(self, ask: Ask) -> Timer | None:
        """After an interruption or a restart, a speech goes on with the time that it had left."""
        config, night = self._room.config, self._game.view.night
        if not config.timers:
            return None
        if not self._timer or self._timer[:2] != (ask, night):
            is_last = ask.kind is AskKind.LAST_WORDS
            seconds = config.last_words_seconds if is_last else config.speech_seconds
            warning = min(WARNING_SECONDS, seconds // 2)
            self._timer = ask, night, saved_timer(self._game, ask, seconds, [warning])
        return self._timer[2]

    def _prompts(self, ask: Ask) -> dict[int, Prompt]:
        script, prompts = self._room.script, {}
        for seat in {*self._game.view.alive, *ask.to}:
            claims = self._claims.buttons(ask, seat)
            if seat in ask.to:
                options = (*buttons(script, "done"), *claims)
                prompts[seat] = Prompt(ask.id, script.term("prompt.speaking"), options)
            elif claims:
                prompts[seat] = Prompt(ask.id, script.term("prompt.listening"), claims)
        return prompts
