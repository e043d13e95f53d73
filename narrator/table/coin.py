"""Secrets with only a loudspeaker: the player flips a coin unseen, and keys its side.

The moderator then names the same side for yes, and the other for no. The coin is fair, so either
side is as likely whatever the answer, and a decoy may name one at random.
"""

from narrator.game.cues import Huddle, Whisper, say
from narrator.game.state import lot
from narrator.saving.session import Session
from narrator.table.events import Key
from narrator.table.keys import keyed_number
from narrator.table.room import Room

TAILS, HEADS = 0, 1
WARNING_SECONDS = 4.0


def explain_coin(room: Room, cards: tuple[str, ...]) -> None:
    room.say("coin.how")
    if "witch" in cards:
        room.say("coin.witch")


class Coin:
    def __init__(self, room: Room, session: Session, huddle: Huddle) -> None:
        self._room, self._session, self._huddle = room, session, huddle
        self._occasion = f"coin {session.view.night} {huddle.id}"

    def tell(self, whispers: list[Whisper]) -> None:
        room, line = self._room, f"coin.ask.{self._huddle.id}"
        if not room.script.has("public", line):
            return  # the pack and the brothers have their eyes
        secret = whispers[-1].value if whispers else None
        yes = (
            self._guess() == secret if self._huddle.id == "witch.save" else secret in ("wolf", True)
        )
        room.say(line)
        side = self._keyed_number()
        if side not in (TAILS, HEADS) or not whispers:
            side = lot(self._session.game.state.seed, self._occasion, 2)
        room.say("coin.heads" if (side == HEADS) == yes else "coin.tails")
        if self._huddle.id == "witch.save":
            room.say("witch.save")

    def _guess(self) -> int:
        """The one seat that the Witch asks about. It is saved, so a restart buys no second."""
        self._room.say("coin.guess")
        guess = self._keyed_number(save_as=self._occasion)
        return int(self._session.notes.get(self._occasion, guess or 0))

    def _keyed_number(self, save_as: str = "") -> int | None:
        room, number = self._room, None
        config = room.config
        seconds = config.turn_seconds * config.pace
        closes = room.now() + seconds
        for until in (closes - min(WARNING_SECONDS, seconds / 2), closes):
            while event := room.next_event(until):
                if isinstance(event, Key) and (keyed := room.keys.press(event)) and number is None:
                    number = keyed_number(room.script, keyed)
                    if number and save_as and save_as not in self._session.notes:
                        self._session.note(**{save_as: number})
            if until < closes:
                room.start_line(room.line(say("turn.warning")))
        room.finish_line()
        room.forget_input()
        return number
