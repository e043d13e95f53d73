"""One wave of a night: what each player is told and asked in it, and holding his answers.

Every player answers as many questions. One with no choice to make gets a look-alike.
"""

from collections.abc import Iterator, Sequence
from dataclasses import replace
from typing import NamedTuple

from narrator.game.cues import Ask, PrivateWindow, Whisper, say
from narrator.game.night_preview import NightPreview, SeatsPart
from narrator.game.story import SUSPECT, TRUST
from narrator.game.waves import Slot, Wave
from narrator.saving.opinions import opinion_note
from narrator.saving.session import Session
from narrator.script.lines import PrivateLine
from narrator.table.dialogue.prompts import page_text
from narrator.table.night.cards import gives_new_role, role_secrets
from narrator.table.night.choice import Choice
from narrator.table.night.secret_sizes import is_pack
from narrator.table.room import Room

_FORECAST, _ANY_SEAT = "opinion.forecast", "pretend"
LOOK_ALIKES = (SUSPECT, TRUST, _FORECAST, _ANY_SEAT)  # Each is also the id of its private line.


class SeatQuestion(NamedTuple):
    text: str
    choice: Choice
    is_look_alike: bool

    def what_counts(self) -> PrivateLine:
        return self.choice.what_counts(is_final=len(self.choice.ask.to) < 2)


def windows_of(slot: Slot) -> list[PrivateWindow]:
    return list(dict.fromkeys(slot.values()))


def picks_of(slot: Slot) -> int:
    return max(window.picks for window in slot.values())


def look_alikes(waves: list[Wave]) -> list[list[str]]:
    """The look-alike question for each slot of each wave. It takes the same kind of answer."""
    about_seats: Iterator[str] = iter((SUSPECT, TRUST))

    def for_slot(slot: Slot) -> str:
        if not (choices := [window for window in slot.values() if window.picks]):
            return ""
        takes_one_key = all(window.yes_no or window.cards for window in choices)
        return _FORECAST if takes_one_key else next(about_seats, _ANY_SEAT)

    return [[for_slot(slot) for slot in wave.slots] for wave in waves]


class OpenWave:
    def __init__(self, room: Room, session: Session, wave: Wave, look_alikes: list[str]) -> None:
        self._room, self._session, self.wave = room, session, wave
        self._look_alikes = look_alikes
        self._choices: dict[str, Choice] = {}  # The pack shares one, which tallies its picks.
        self._preview = NightPreview(session.game, session.held)

    @property
    def is_past(self) -> bool:
        """A night that began as a called one may have been resumed in waves."""
        windows = {window.id for slot in self.wave.slots for window in slot.values()}
        return windows.isdisjoint(self._preview.windows)

    def secrets(self, seat: int, place: int) -> list[PrivateLine]:
        """All that he may know so far in one slot. A result is added once his answer is held."""
        part = self._preview.part_of(seat, self.wave.slots[place])
        told, registry = part.whispers, self._session.game.registry
        if told and not part.ask and part.window and gives_new_role(registry, part.window):
            told = [*told, *role_secrets(self._preview.roles_at_dawn, (seat,))]
        return [self._room.script.secret(whisper) for whisper in told]

    def question(self, seat: int, place: int) -> SeatQuestion | None:
        """It is None in a slot where nobody has a choice."""
        room, part = self._room, self._preview.part_of(seat, self.wave.slots[place])
        if part.window and part.ask:
            text = page_text(room.announcer.worded(say(part.window.id)))
            return SeatQuestion(text, self._choice_for(part.window, part.ask, part.whispers), False)
        if not (look_alike := self._look_alikes[place]):
            return None
        others = tuple(other for other in self._session.view.alive if other != seat)
        ask = Ask(look_alike, (seat,), others, ("pass",), secret=True)
        if look_alike == _FORECAST:
            ask = replace(ask, seats=(), words=("yes", "no"))
        has_secret = bool(part.whispers)
        choice = Choice(room, self._session, ask, beside_secret=has_secret, takes_anything=True)
        lines = [room.script.private("no_choice")] if self._expects_choice(part) else []
        text = room.script.term("list.space").join([*lines, room.script.private(look_alike)])
        return SeatQuestion(text, choice, True)

    def _expects_choice(self, part: SeatsPart) -> bool:
        """It is his own card's question, so he might take the look-alike for it."""
        if not (part.window and part.window.picks):
            return False
        own = (q.id for turn in self.wave.turns if not turn.wakers for q in turn.questions)
        return bool(part.whispers) or part.window.id in own

    def settle(self, seat: int, question: SeatQuestion) -> None:
        """He has answered, or his time is up. The pack's picks stay open until the wave closes.

        Whatever the question was, one note is saved and the night is previewed once.
        """
        choice, night = question.choice, self._session.view.night
        if question.is_look_alike:
            self._session.note(**opinion_note(night, choice.ask.id, seat, choice.outcome().seat))
        elif choice.is_tallied:
            self._session.note(
                **opinion_note(night, _ANY_SEAT, seat, None), **choice.unsaved_picks()
            )
        else:
            self._session.hold(choice.ask, choice.outcome())
        self._look_ahead()

    @property
    def tallied_choices(self) -> list[Choice]:
        return [choice for choice in self._choices.values() if choice.is_tallied]

    def close(self) -> None:
        """Hold an answer for every question that is still open, as a called turn would."""
        for slot in self.wave.slots:
            for window in windows_of(slot):
                while ask := self._preview.asks.get(window.id):
                    self._session.hold(ask, self._choice_for(window, ask).outcome())
                    self._look_ahead()

    def _look_ahead(self) -> None:
        self._preview = NightPreview(self._session.game, self._session.held)

    def _choice_for(self, window: PrivateWindow, ask: Ask, told: Sequence[Whisper] = ()) -> Choice:
        if window.id not in self._choices or self._choices[window.id].ask != ask:
            self._choices[window.id] = Choice(
                self._room,
                self._session,
                ask,
                by_pack=is_pack(window),
                beside_secret=bool(window.tells),
                told=told,
            )
        return self._choices[window.id]
