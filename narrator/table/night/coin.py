"""Secrets with only a loudspeaker: the player flips a coin unseen, and keys its side.

The moderator then names the same side for yes, and the other for no. The coin is fair, so either
side is as likely whatever the answer, and a decoy may name one at random.
"""

from collections.abc import Callable, Iterator

from narrator.game.cues import PrivateWindow, Say, Seats, SecretKind, Whisper, say
from narrator.game.night import turns_of_deck
from narrator.saving.session import Session
from narrator.table.events import Key
from narrator.table.night.turn_clock import TurnClock, limits
from narrator.table.room import Room
from narrator.table.room.keys import keyed_number

TAILS, HEADS = 0, 1

# A night question may have a line of its own, `coin.ask.QUESTION`, in place of these.
_QUESTIONS = {
    SecretKind.READING: "coin.ask.reading",
    SecretKind.YES_NO: "coin.ask.yes_no",
    SecretKind.SEAT: "coin.ask.seat",
}


def explain_coin(room: Room, cards: tuple[str, ...]) -> None:
    """A role whose rule the coin changes has a line that says how."""
    room.say("coin.how")
    room.say("coin.random")
    turns = turns_of_deck(room.config.registry, cards)
    if any(question.must for _, turn in turns for question in turn.questions):
        room.say("coin.lots")
    if room.devices.phones:
        room.say("coin.phones")
    for role in dict.fromkeys(cards):
        if room.script.has("public", line := f"coin.{role}"):
            room.say(line)


class Coin:
    """`start_again` readies the table when a fault or a pause has spoilt the time for keying."""

    def __init__(
        self, room: Room, session: Session, window: PrivateWindow, start_again: Callable[[], None]
    ) -> None:
        self._room, self._session, self._window = room, session, window
        self._start_again = start_again
        self._occasion = f"coin {session.view.night} {window.id}"  # Journals save this name.

    def tell(self, kind: SecretKind, whispers: list[Whisper]) -> None:
        room, own_line = self._room, f"coin.ask.{self._window.id}"
        secret, awake = (whispers[-1].value, whispers[-1].to) if whispers else (None, ())
        yes, is_answerable = secret in ("wolf", True), bool(whispers)
        if kind is SecretKind.SEAT:
            guess = self._guess(awake)
            yes, is_answerable = guess == secret, is_answerable and guess is not None
        question = say(own_line if room.script.has("public", own_line) else _QUESTIONS[kind])
        sides = list(self._keyed_numbers(question, awake, (TAILS, HEADS)))
        side = self._session.game.draw_lot(self._occasion, 2)
        if sides and is_answerable:
            side = sides[-1]
        answer = say("coin.heads" if (side == HEADS) == yes else "coin.tails")
        room.announcer.say(answer)
        while room.notices.was_suspended:  # The answer may have been cut off.
            self._start_again()
            room.announcer.say(answer)

    def _guess(self, awake: Seats) -> int | None:
        """The one seat that the player asks about. It is saved, so a restart buys no second."""
        # An early yes to the turn's own question must not be taken for seat 1.
        self._room.privacy.start_afresh()
        seats = [0, *self._keyed_numbers(say("coin.guess"), awake, self._session.view.alive)]
        guess = int(self._session.notes.get(self._occasion) or seats[-1])
        # A decoy writes a note as well, so that the disk is as busy after either kind.
        self._session.note(**{self._occasion: guess})
        return guess or None

    def _keyed_numbers(self, question: Say, awake: Seats, wanted: Seats) -> Iterator[int]:
        """Nothing is shown back, so an entry counts without its OK when the time is up."""
        room = self._room
        seconds = room.config.turn_seconds * room.config.pace
        while True:
            room.announcer.say(question)
            clock = TurnClock(room, limits(room.config, "fixed", 0, seconds))
            with room.privacy.secret_on_station():
                numbers = (
                    keyed_number(room.script, keyed) for keyed in self._entries(clock, awake)
                )
                yield from (number for number in numbers if number is not None and number in wanted)
                room.announcer.finish()
            if not clock.spoilt:
                return
            self._start_again()

    def _entries(self, clock: TurnClock, awake: Seats) -> Iterator[str]:
        keys, access = self._room.inputs.keys, self._room.authority.for_turn(awake)
        for event in clock.events():
            access.refresh()
            if isinstance(event, Key) and access.allows(event.station):
                yield keys.press(event) or ""
        if not clock.spoilt:
            yield from map(keys.entry, filter(access.allows, keys.unfinished()))
