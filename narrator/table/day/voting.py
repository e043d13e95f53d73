"""Taking a vote: by a show of hands, by roll call, or all at once on players' own stations."""

from dataclasses import replace

from narrator.game.answers import Refused
from narrator.game.cues import HANDS, Answer, Ask, LineKind, Say, Seats, say
from narrator.game.vote import EXILE_POLLS
from narrator.script.expected import VOTE, VOTE_RESULT
from narrator.table.day.own_ballots import OwnBallots
from narrator.table.day.questions import DayQuestions
from narrator.table.day.seat_list import SeatList, list_question
from narrator.table.dialogue.conversation import Conversation
from narrator.table.dialogue.question import Question, Reply
from narrator.table.public_game import PublicGame

# A show of hands is read back by the line for no leader, for one, or for several.
_READ_BACKS = ("read_back.vote.nobody", "read_back.vote.leader", "read_back.vote.tie")


def _read_back_line(hands: Answer) -> Say:
    return say(_READ_BACKS[min(len(hands.seats), 2)], seats=hands.seats)


class Voting:
    def __init__(
        self, conversation: Conversation, game: PublicGame, questions: DayQuestions
    ) -> None:
        self._conversation, self._room = conversation, conversation.room
        self._game, self._questions = game, questions
        self._begun: tuple[int, str] | None = None  # This vote has had its count of three.
        self._pointed: set[tuple[int, str]] = set()  # The table has pointed in these votes.
        self._called = False  # Some ballot of it was given aloud or at the shared station.
        self.read_out: list[Say] = []  # These lines of the tally have already been read back.

    def answer(self, ask: Ask) -> Answer | None:
        """Returns None when the table disowns the count, and the vote starts again."""
        view = self._game.view
        if not view.ballots and (self._begun != (view.night, ask.id) or ask.countable):
            self._called = False
            if (own_ballots := OwnBallots(self._conversation, self._game, ask)).are_wanted:
                own_ballots.gather()
                self._called = own_ballots.has_keyed_ballot
            elif self._may_point(ask) and (hands := self._show_of_hands(ask)):
                return hands
            else:
                self._room.say("vote.count_and_hold")
            self._begun = view.night, ask.id
        if not (ballot := self._held_ballot(ask)):
            self._called = True
            ballot = self._call(ask)
        is_last = len(view.yet_to_vote) < 2
        return self._after_read_back(ballot) if is_last and self._called else ballot

    def opens(self, poll: str) -> None:
        """A vote that is opened anew is pointed anew, unlike one whose result was undone."""
        self._pointed -= {(self._game.view.night, poll)}

    def _may_point(self, ask: Ask) -> bool:
        config = self._room.config
        return ask.countable and config.voting == "point" and not config.blind

    def _show_of_hands(self, ask: Ask) -> Answer | None:
        """Returns None if the table wants a roll call."""

        def leaders(seats: Seats) -> Answer:
            return self._game.fit(Answer(HANDS, seats))

        def check(reply: Reply) -> Answer:
            word, seats = reply.answer
            self._room.authority.check_public_answer(reply.seat, ())
            if word in ("tie", "roll_call") and not seats:
                return reply.answer
            if reply.answer in (Answer("pass"), Answer(seats=(0,))):
                return leaders(())
            if word not in ("", "tie"):
                raise Refused("not_an_answer")
            return leaders(seats)

        if (vote := (self._game.view.night, ask.id)) not in self._pointed:
            self._room.say("vote.count_of_three")
            self._pointed.add(vote)
        question = Question(
            say("vote.result"),
            hint="result",
            topics=(VOTE_RESULT, VOTE),
            words=("pass", "tie", "roll_call"),
            numbers=self._room.players,
            check=check,
            several=True,
            is_read_back=ask.id in EXILE_POLLS,
            of_game=True,
        )
        asked = replace(question.expected(self._room.players), words=("pass", "tie"))
        while (reply := self._conversation.ask(question)).answer.word != "roll_call":
            if (answer := reply.answer).word == "tie":
                who_tied = list_question(self._room, say("vote.who_tied"), VOTE_RESULT)
                who_tied.words += ("tie",)
                answer = leaders(SeatList(self._conversation, leaders).collect(who_tied))
            is_exile = ask.id in EXILE_POLLS and len(answer.seats) == 1
            if reply.sure and not is_exile and self._game.can_take_back(answer):
                return answer
            agreed = self._conversation.read_back(
                answer, _read_back_line, asked, lambda corrected: leaders(corrected.seats)
            )
            if agreed:
                return agreed
        return None

    def _held_ballot(self, ask: Ask) -> Answer | None:
        if (ballot := self._game.held_ballots(ask.id).get(ask.to[0])) is None:
            return None
        try:
            return self._game.fit(ballot)
        except Refused:  # The player that he chose has been put out since.
            return None

    def forget(self) -> None:
        """Call this after an undo, or the same held ballot would be cast again at once."""
        self._begun = None
        self._game.drop_held_ballots()

    def _call(self, ask: Ask) -> Answer:
        reply = self._questions.ask_one_player(ask)
        if not reply.seat:
            seat = reply.answer.seat
            self._room.announcer.say(
                say("vote.heard", seat=seat) if seat else say("vote.heard_abstain")
            )
        return reply.answer

    def _after_read_back(self, last: Answer) -> Answer | None:
        """The last ballot is cast only if the table agrees with the tally that it leads to."""
        game = self._game
        tally = [cue for cue in game.coming_lines(last) if cue.kind is LineKind.TALLY]
        for cue in tally:
            self._room.announcer.announce(cue, in_full=True)
        if not tally or self._conversation.confirm_count(say("read_back.vote.tally")):
            self.read_out = tally
            return last
        while game.view.ballots and game.view.can_undo:
            game.undo()
        self.forget()
        self._room.say("vote.again")
        return None
