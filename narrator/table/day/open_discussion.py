"""Open discussion: everybody talks under one timer, until it runs out or the table is ready."""

import math
from functools import partial

from narrator.game.cues import DONE, Answer, Ask
from narrator.script import narration
from narrator.script.expected import DISCUSSION
from narrator.table.day.claims import Claims
from narrator.table.day.saved_timer import saved_timer
from narrator.table.dialogue.conversation import Conversation
from narrator.table.dialogue.question import Question, Timer
from narrator.table.page_views import Option, Prompt
from narrator.table.public_game import PublicGame

_WARNINGS = (60, 15)
_EXTRA_SECONDS = 60


class OpenDiscussion:
    def __init__(self, conversation: Conversation, game: PublicGame) -> None:
        self._conversation, self._room, self._game = conversation, conversation.room, game
        self._claims = Claims(conversation, game)
        # A claim or a warning interrupts the talk, which then goes on where it was.
        self._day = 0
        self._timer: Timer | None = None
        self._ready: set[int] = set()

    def answer(self, ask: Ask) -> Answer:
        """Raises `Interruption`."""
        view = self._game.view
        if self._day != view.night:
            self._day, self._timer = view.night, self._new_timer(ask)
            self._ready = set(self._game.progress(ask).get("ready", ()))

        def gather(seat: int, _: Answer) -> Prompt:
            self._ready.add(seat)
            self._game.keep_progress(ask, ready=sorted(self._ready))
            return self._prompt(ask, seat)

        while True:
            question = Question(
                narration.question(ask),
                hint="discussion",
                topics=(DISCUSSION,),
                check=partial(self._claims.check, ask),
                keys={"": "done"},
                calls=("done", *ask.claims),
                prompts={seat: self._prompt(ask, seat) for seat in view.alive},
                timer=self._timer,
                gather=gather,
                gathered=lambda: 2 * len(self._ready.intersection(view.alive)) > len(view.alive),
                of_game=True,
            )
            reply = self._conversation.ask(question)
            if reply.answer == DONE:
                self._day = 0
                self._game.drop_progress()
                return DONE
            if claim := self._claims.confirmed(ask, reply):
                return claim

    def _new_timer(self, ask: Ask) -> Timer | None:
        """Its first warning is due at once, which tells the table how long it has."""
        if not self._room.config.timers:
            return None
        seconds = self._room.config.discussion_seconds
        warnings = [warning for warning in _WARNINGS if 2 * warning <= seconds]
        timer = saved_timer(self._game, ask, seconds, warnings)
        timer.warnings.insert(0, math.ceil(timer.seconds_left))
        timer.extra_seconds = _EXTRA_SECONDS
        return timer

    def _prompt(self, ask: Ask, seat: int) -> Prompt:
        """One phone cannot end the talk for all. It takes more than half of the living."""
        term, claims = self._room.script.term, self._claims.buttons(ask, seat)
        if seat in self._ready:
            return Prompt(ask.id, term("prompt.ready_to_vote"), claims)
        ready = Option("pass", term("button.ready_to_vote"))
        return Prompt(ask.id, term("prompt.discussion"), (ready, *claims))
