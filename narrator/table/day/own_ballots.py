"""Gathering a vote's ballots from phones and personal pads, all at once."""

from narrator.game.answers import Refused
from narrator.game.cues import DONE, Answer, Ask, Say, Seats, say
from narrator.table.dialogue.conversation import Conversation
from narrator.table.dialogue.prompts import prompt_for
from narrator.table.dialogue.question import Question, Reply
from narrator.table.public_game import PublicGame

# Those who keep the vote waiting are named after this long, and again as often, a few times.
_PATIENCE_SECONDS, _MOST_REMINDERS = 30, 3


class OwnBallots:
    """They stay hidden until all are in. Whoever is missing is then called by name."""

    def __init__(self, conversation: Conversation, game: PublicGame, ask: Ask) -> None:
        self._conversation, self._room = conversation, conversation.room
        self._game, self._ask, self._voters = game, ask, game.view.yet_to_vote
        self.has_keyed_ballot = False  # One was given at the box, in place of a missing phone.
        self._keyed_for: int | None = None
        self._receipt: Say | None = None
        self._reminders = 0
        self._reminded_at = self._room.now()

    @property
    def are_wanted(self) -> bool:
        return bool(self._game.held_ballots(self._ask.id) or self._awaited())

    def gather(self) -> None:
        room, ask = self._room, self._ask
        prompt = prompt_for(room.script, ask, room.script.term(f"prompt.{ask.id}"))
        with room.screens.showing_wait():
            room.screens.show_waiting_for(self._awaited())
            self._conversation.ask(
                Question(
                    say("vote.own_stations"),
                    hint="gather",
                    check=self._check,
                    keys={"": "done"},
                    calls=("done",),
                    prompts=dict.fromkeys(self._missing(), prompt),
                    gather=self._hold,
                    gathered=lambda: not (self._awaited() or self._receipt),
                    keyed_for=self._seat_at_box,
                    remark=self._remark,
                    of_game=True,
                )
            )

    def _missing(self) -> Seats:
        held = self._game.held_ballots(self._ask.id)
        return tuple(voter for voter in self._voters if voter not in held)

    def _awaited(self) -> Seats:
        """A phone that is asleep or reloading is waited for, until the table says otherwise."""
        with_station = {
            *self._room.authority.pad_seats.values(),
            *self._room.devices.phone_owners(),
        }
        return tuple(voter for voter in self._missing() if voter in with_station)

    def _only_away_are_awaited(self) -> bool:
        return self._room.authority.with_own_station().isdisjoint(self._awaited())

    def _seat_at_box(self) -> int | None:
        """Whose ballot one that is keyed at the box must be, if only one player can be meant."""
        awaited, working = self._awaited(), self._room.authority.with_own_station()
        without_station = tuple(voter for voter in self._missing() if voter not in working)
        is_clear = len(without_station) == 1 and without_station[0] in awaited
        meant = without_station if is_clear else awaited if self._only_away_are_awaited() else ()
        self._keyed_for = meant[0] if len(meant) == 1 else None
        return self._keyed_for

    def _hold(self, seat: int, answer: Answer) -> None:
        is_keyed, self._keyed_for = seat == self._keyed_for, None
        if seat not in self._voters:
            return
        self._game.hold_ballot(self._ask.id, seat, self._game.fit(answer))
        if is_keyed:
            self.has_keyed_ballot, self._receipt = True, say("vote.keyed_for", seat=seat)
        self._room.screens.show_waiting_for(self._awaited())

    def _check(self, reply: Reply) -> Answer:
        """Several players could have keyed this ballot, so each is called for his own."""
        if reply.answer == DONE:
            return DONE
        if not (reply.answer.seats or reply.answer.word == "pass"):
            raise Refused("not_an_answer")
        if not self._only_away_are_awaited():
            raise Refused("whose_ballot")
        return DONE

    def _remark(self) -> Say | None:
        room, receipt, self._receipt = self._room, self._receipt, None
        if receipt or self._reminders == _MOST_REMINDERS:
            return receipt
        is_overdue = room.now() >= self._reminded_at + _PATIENCE_SECONDS * room.config.pace
        is_hopeless = self._only_away_are_awaited()
        # Just after a restart every phone is away, and all that they need is a moment.
        others_have_voted = bool(self._game.held_ballots(self._ask.id))
        if not (is_overdue or (is_hopeless and others_have_voted and not self._reminders)):
            return None
        self._reminders, self._reminded_at = self._reminders + 1, room.now()
        return say("vote.away" if is_hopeless else "vote.waiting", seats=self._awaited())
