"""The pause before an exile, in which any player may show a card that cancels it.

Nothing here knows who holds the card, or whether anybody does. Nobody can cut the pause short,
since that would take the chance from its holder, or show that he has no wish to use it.
"""

from narrator.game.answers import Refused, meant
from narrator.game.cues import DONE, NO, PASS, Answer, Ask, say
from narrator.script import narration
from narrator.script.expected import MENU, OBJECT, topics_of
from narrator.table.dialogue.conversation import Conversation
from narrator.table.dialogue.question import Question, Reply, Timer
from narrator.table.page_views import Option, Prompt
from narrator.table.public_game import PublicGame

PAUSE_SECONDS = 10
_GRACE_SECONDS = 3


class Objection:
    def __init__(self, conversation: Conversation, game: PublicGame, ask: Ask) -> None:
        self._conversation, self._room = conversation, conversation.room
        self._game, self._ask = game, ask
        self._seconds = PAUSE_SECONDS * self._room.config.pace

    def answer(self) -> Answer:
        """The seat that shows its card, or no. Raises `Interruption`."""
        grace = _GRACE_SECONDS * self._room.config.pace
        timer = Timer(self._seconds, [], ends_quietly=True, grace_seconds=grace)
        while (reply := self._conversation.ask(self._question(timer))).answer != DONE:
            if claim := self._confirmed(reply):
                return claim
            # A claim that came to nothing must leave time for a true one.
            timer.seconds_left = max(timer.seconds_left, self._seconds / 2)
        return NO

    def _question(self, timer: Timer) -> Question:
        ask, term = self._ask, self._room.script.term
        button = Option(OBJECT, term("button.object"), grave=True)
        return Question(
            narration.question(ask),
            hint="objection",
            topics=topics_of(ask),
            words=(OBJECT, "no"),
            beside_seats=(OBJECT,),
            numbers=self._room.players,
            check=self._check,
            ignores=self._is_idle,
            most_misses=1,
            prompts=dict.fromkeys(ask.seats, Prompt(ask.id, term("prompt.objection"), (button,))),
            timer=timer,
            of_game=True,
        )

    def _is_idle(self, reply: Reply) -> bool:
        """A table talks after a vote, so a seat that is merely said is no claim."""
        if meant(reply.answer, self._ask.words) == NO:
            return not self._room.devices.keys_are_scripted
        return reply.spoken and not reply.answer.word

    def _check(self, reply: Reply) -> Answer:
        if meant(reply.answer, self._ask.words) == NO:
            return DONE  # A script of keys has its next answer ready, so it has to pass the pause.
        if reply.answer.word not in ("", OBJECT):
            raise Refused("not_an_answer")
        return reply.answer

    def _confirmed(self, reply: Reply) -> Answer | None:
        seat = reply.answer.seat or reply.seat
        # In "I cancel the exile of seven", the seat need not be the speaker's.
        if not seat or (reply.answer == Answer(OBJECT, self._chosen) and not reply.seat):
            seat = self._ask_who()
        if not seat:
            return None
        try:
            self._room.authority.check_public_answer(reply.seat, (seat,))
            claim = self._game.fit(Answer(seats=(seat,)))
        except Refused as refusal:
            self._room.announcer.say(refusal.cue)
            return None
        warning = say("claim.object", seat=seat)
        is_sure = reply.by_phone or self._conversation.confirm_by_key(warning, claimant=seat)
        return claim if is_sure else None

    @property
    def _chosen(self) -> tuple[int, ...]:
        return self._game.record.votes[-1].leaders

    def _ask_who(self) -> int | None:
        """Talk may have been taken for a claim, so silence leads back to the pause."""

        def check(reply: Reply) -> Answer:
            if meant(reply.answer, ("pass",)) == PASS:
                return PASS
            if reply.answer.word not in ("", OBJECT) or not reply.answer.seats:
                raise Refused("which_seat")
            return self._game.fit(Answer(seats=reply.answer.seats))

        question = Question(
            say("objection.who"),
            hint="menu_seat",
            topics=(MENU, *topics_of(self._ask)),
            words=(OBJECT, "pass", "no"),
            beside_seats=(OBJECT,),
            numbers=self._room.players,
            check=check,
            timer=Timer(self._seconds, [], ends_quietly=True),
        )
        return self._conversation.ask(question).answer.seat
