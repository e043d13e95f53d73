"""Taking a vote: by a show of hands, by roll call, or all at once on players' own stations."""

from dataclasses import replace

from narrator.game.answers import Refused, fit
from narrator.game.cues import Answer, Ask, Say, Seats, say
from narrator.game.vote import HANDS
from narrator.saving.session import Session
from narrator.table.day import Day
from narrator.table.foresight import coming_lines
from narrator.table.questions import Question, Reply
from narrator.table.screens import prompt_for
from narrator.table.talk import Talk

BALLOTS = ("sheriff.vote", "sheriff.runoff", "exile.vote", "exile.runoff")
TALLY_LINES = ("vote.tally", "vote.curse_alone", "vote.abstained")


class Voting:
    def __init__(self, talk: Talk, session: Session, day: Day) -> None:
        self._talk, self._room, self._session, self._day = talk, talk.room, session, day
        self._begun = ""  # the vote whose count of three has been given
        self._called = False  # some ballot of it was given aloud or at the shared station
        self.read_out: list[Say] = []  # the tally, once it has been read back

    def answer(self, ask: Ask) -> Answer | None:
        """None when the table disowns the count, and the vote starts again."""
        state, room = self._session.game.state, self._room
        assert state.poll
        vote = f"ballots {state.night} {ask.id}"
        waiting = [s for s in state.living(state.poll.voters) if s not in state.ballots]
        held: dict[str, str] = dict(self._session.notes.get(vote, {}))
        if not state.ballots and (self._begun != vote or ask.countable):
            self._called = False
            if held or self._with_station(waiting):
                self._gather(ask, waiting, vote, held)
            elif self._may_point(ask) and (hands := self._show_of_hands(ask)):
                return hands
            else:
                room.say("vote.count_and_hold")
            self._begun = vote
        if not (ballot := self._held_ballot(ask, held)):
            self._called = True
            ballot = self._call(ask)
        return ballot if waiting[1:] or not self._called else self._checked(ballot)

    def _may_point(self, ask: Ask) -> bool:
        config = self._room.config
        return ask.countable and config.voting == "point" and not config.blind

    def _show_of_hands(self, ask: Ask) -> Answer | None:
        """None if the table wants a roll call."""

        def leaders(seats: Seats) -> Answer:
            return self._session.game.fit(Answer(HANDS, seats))

        def check(reply: Reply) -> Answer:
            word, seats = reply.answer
            if word in ("tie", "roll_call") and not seats:
                return reply.answer
            if reply.answer in (Answer("pass"), Answer(seats=(0,))):
                return leaders(())
            if word not in ("", "tie"):
                raise Refused("not_an_answer")
            return leaders(seats)

        self._room.say("vote.count_of_three")
        words = ("pass", "tie", "roll_call")
        question = Question(say("vote.result"), "result", words, self._room.players, check, True)
        while (
            answer := self._talk.ask(replace(question, of_game=True)).answer
        ).word != "roll_call":
            if answer.word == "tie":
                answer = leaders(self._day.collect(say("vote.who_tied"), leaders))
            kind = ("nobody", "leader", "tie")[min(len(answer.seats), 2)]
            if self._talk.confirm(say(f"read_back.vote.{kind}", seats=answer.seats)):
                return answer
        return None

    def _with_station(self, voters: list[int]) -> set[int]:
        """A phone that is asleep or reloading is waited for, until the table says otherwise."""
        room, phones = self._room, self._room.devices.phones
        return set(voters) & {*room.keys.seats.values(), *(phones.claimed() if phones else ())}

    def _gather(self, ask: Ask, voters: list[int], vote: str, held: dict[str, str]) -> None:
        """Ballots stay hidden until all are in. Whoever is missing is then called by name."""

        def keep(seat: int, answer: Answer) -> None:
            if seat in voters:
                held[str(seat)] = str(fit(self._session.game.state, ask, answer))
                self._session.note(**{vote: dict(held)})

        cue = say("vote.own_stations")
        prompt = prompt_for(self._room.script, ask, self._room.script.term(f"prompt.{ask.id}"))
        self._talk.ask(
            Question(
                cue,
                "gather",
                keys={"": "done"},
                calls=("done",),
                prompts={seat: prompt for seat in voters if str(seat) not in held},
                gather=keep,
                gathered=lambda: all(str(seat) in held for seat in self._with_station(voters)),
                of_game=True,
            )
        )

    def _held_ballot(self, ask: Ask, held: dict[str, str]) -> Answer | None:
        if (ballot := held.get(str(ask.to[0]))) is None:
            return None
        try:
            return self._session.game.fit(Answer.of(ballot))
        except Refused:  # his choice has been put out since
            return None

    def forget(self) -> None:
        """After an undo, or the same ballot would be cast again at once."""
        self._begun = ""
        self._session.note(**{key: {} for key in self._session.notes if key.startswith("ballots")})

    def _call(self, ask: Ask) -> Answer:
        reply = self._talk.ask(self._day.question(ask))
        if not reply.seat:
            self._room.say("vote.heard", seat=reply.answer.seat)
        return reply.answer

    def _checked(self, last: Answer) -> Answer | None:
        tally = [cue for cue in coming_lines(self._session.game, last) if cue.id in TALLY_LINES]
        for cue in tally:
            self._room.announce(cue)
        if not tally or self._talk.confirm(say("read_back.vote.tally")):
            self.read_out = tally
            return last
        while self._session.game.state.ballots and self._session.game.state.undoable:
            self._session.undo()
        self.forget()
        self._room.say("vote.again")
        return None
