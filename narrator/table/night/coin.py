"""Secrets with only a loudspeaker: the player flips a coin unseen, and keys its side.

The moderator then names the same side for yes, and the other for no. The coin is fair, so either
side is as likely whatever the answer, and a decoy may name one at random.
"""

from narrator.game.cues import PrivateWindow, SecretKind, Whisper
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
    for role in dict.fromkeys(cards):
        if room.script.has("public", line := f"coin.{role}"):
            room.say(line)


class Coin:
    def __init__(self, room: Room, session: Session, window: PrivateWindow) -> None:
        self._room, self._session, self._window = room, session, window
        self._occasion = f"coin {session.view.night} {window.id}"  # Journals save this name.

    def tell(self, kind: SecretKind, whispers: list[Whisper]) -> None:
        room, window = self._room, self._window
        secret = whispers[-1].value if whispers else None
        yes = self._guess() == secret if kind is SecretKind.SEAT else secret in ("wolf", True)
        own_line = f"coin.ask.{window.id}"
        room.say(own_line if room.script.has("public", own_line) else _QUESTIONS[kind])
        side = self._keyed_number()
        if side not in (TAILS, HEADS) or not whispers:
            side = self._session.game.draw_lot(self._occasion, 2)
        room.say("coin.heads" if (side == HEADS) == yes else "coin.tails")

    def _guess(self) -> int:
        """The one seat that the player asks about. It is saved, so a restart buys no second."""
        self._room.say("coin.guess")
        guess = self._keyed_number(save_as=self._occasion)
        return int(self._session.notes.get(self._occasion, guess or 0))

    def _keyed_number(self, save_as: str = "") -> int | None:
        room, number = self._room, None
        seconds = room.config.turn_seconds * room.config.pace
        clock = TurnClock(room, limits(room.config, "fixed", 0, seconds), spoilt_by_faults=False)
        with room.privacy.secret_on_station():
            for event in clock.events():
                keyed = room.inputs.keys.press(event) if isinstance(event, Key) else None
                if keyed and number is None:
                    number = keyed_number(room.script, keyed)
                    if number and save_as and save_as not in self._session.notes:
                        self._session.note(**{save_as: number})
            room.announcer.finish()
        return number
