"""One wave on players' own phones: all answer at the same time, each at his own speed."""

from collections.abc import Sequence
from contextlib import suppress
from dataclasses import replace

from narrator.game.answers import Refused
from narrator.game.cues import Answer
from narrator.saving.session import Session
from narrator.script.lines import PrivateLine
from narrator.table.events import Drafted, Tapped
from narrator.table.night.cards import phone_prompt
from narrator.table.night.open_wave import OpenWave, SeatQuestion, windows_of
from narrator.table.night.secret_sizes import deck_of, new_role_size, window_size
from narrator.table.night.station import READ_SECONDS
from narrator.table.night.timing import (
    COUNTED_SENTENCES,
    LEAST_SECONDS_A_QUESTION,
    SETTLING_SECONDS,
    choosing_seconds,
    effort,
    pack_result_seconds,
    turn_style,
)
from narrator.table.night.turn_clock import TurnClock, limits
from narrator.table.ports import Phones
from narrator.table.room import Room


class PhoneWave:
    """A wolf picks once, like everybody else, since a second tap could be seen."""

    def __init__(self, room: Room, session: Session, wave: OpenWave, phones: Phones) -> None:
        self._room, self._session, self._wave, self._phones = room, session, wave, phones
        self._open: dict[int, tuple[int, SeatQuestion]] = {}  # A seat has got to this slot.
        self._told: dict[int, list[PrivateLine]] = {}  # Each seat has been shown these secrets.
        self._answered: set[tuple[int, int]] = set()  # Each is a seat and a slot's place.

    def run(self, seats: Sequence[int]) -> bool:
        """Returns False if it was interrupted. It can then be run again, for those who are left."""
        if self._room.notices.interrupted:
            return False
        room, config, view = self._room, self._room.config, self._session.view
        slots = self._wave.wave.slots
        questions = sum(effort(slot.values()) for slot in slots)
        one_pick = config.first_turn_seconds if view.night < 2 else config.turn_seconds
        choosing = choosing_seconds(config, one_pick, questions)
        least = LEAST_SECONDS_A_QUESTION * questions
        style = turn_style(config, deck_of(self._session), view.reveals_roles)
        clock = TurnClock(room, limits(config, style, 0, choosing, least), spoilt_by_faults=False)
        try:
            self._told.clear()
            for seat in seats:
                self._go_on(seat, 0)
            if not self._open:  # All had answered before an interruption.
                clock.finish_in()
            for event in clock.events():
                if isinstance(event, Tapped):
                    self._take(event)
                elif isinstance(event, Drafted) and event.seat in self._open:
                    self._open[event.seat][1].choice.take_draft(event)
                if not self._open and clock.done_at is None:
                    clock.finish_in()
            if clock.spoilt:
                return False
            while self._open:
                self._run_out(next(iter(self._open)))
            for choice in self._wave.tallied_choices:
                if set(choice.ask.to) <= set(seats):  # No wolf is left to pick at the station.
                    for seat in choice.ask.to:
                        self._phones.show(seat, choice.what_counts())
            sentences = self._closing_sentences() or (COUNTED_SENTENCES if clock.ran_out else 0)
            reading = pack_result_seconds(room, (w for slot in slots for w in windows_of(slot)))
            closing = max(SETTLING_SECONDS, sentences * READ_SECONDS * config.pace, reading)
            for _ in clock.closing_events(closing):
                pass
            room.announcer.finish()
            return not clock.spoilt
        finally:
            for _, question in self._open.values():
                question.choice.forget_drafts()
            for seat in seats:
                self._phones.ask(seat, None)
                self._phones.clear(seat)

    def _closing_sentences(self) -> float:
        """The last thing that a player is shown may be a secret, which he needs time to read."""
        session = self._session
        windows = [window for slot in self._wave.wave.slots for window in windows_of(slot)]
        last = [w for w in windows if w.tells and (w.tells.when == "after" or not w.picks)]
        sizes = [window_size(session, window) for window in last]
        return max([*sizes, new_role_size(self._room.script, session, windows)]).sentences

    def _go_on(self, seat: int, first: int, offer: bool = True) -> None:
        """Show a seat its secrets from one slot on, as far as its next question."""
        self._open.pop(seat, None)
        for place in range(first, len(self._wave.wave.slots)):
            self._tell(seat, place, "before")
            if (seat, place) in self._answered:
                self._tell(seat, place, "after")
            elif question := self._wave.question(seat, place):
                self._open[seat] = place, question
                self._offer(seat, question if offer else None)
                return
        self._offer(seat, None)

    def _offer(self, seat: int, question: SeatQuestion | None) -> None:
        if not question:
            self._phones.ask(seat, None)
            return
        if question.choice.has_picks:
            self._phones.show(seat, question.choice.tally(on_phone=True))
        self._phones.ask(seat, phone_prompt(self._room.script, question.choice.ask, question.text))

    def _tell(self, seat: int, place: int, when: str) -> None:
        """Where anybody may be shown a secret, every phone shows something."""
        told, windows = self._told.setdefault(seat, []), self._wave.wave.slots[place].values()
        for line in self._wave.secrets(seat, place):
            if not told:
                self._phones.clear(seat)  # It may still say that he has none.
            if line not in told:
                told.append(line)
                self._phones.show(seat, line)
        if not told and any(window.tells and window.tells.when == when for window in windows):
            text = self._room.script.private("no_secret")
            self._phones.show(seat, PrivateLine("nothing", text, passing=True))

    def _take(self, tap: Tapped) -> None:
        if tap.seat not in self._open:
            return
        question = self._open[tap.seat][1]
        choice = question.choice
        if tap.prompt != choice.ask.id:
            return
        with suppress(Refused):
            choice.pick(Answer.of(tap.answer), tap.seat)
        if not choice.has_answer_of(tap.seat):
            self._offer(tap.seat, question)
            return
        if choice.is_tallied:
            for seat in choice.ask.to:
                if seat in self._told:
                    self._phones.show(seat, choice.tally(on_phone=True))
        self._settle(tap.seat)

    def _run_out(self, seat: int) -> None:
        place, question = self._open[seat]
        question.choice.count_drafts(only=seat)
        # Each slot has a remark of its own, since he may have left several unanswered.
        self._phones.show(seat, replace(question.what_counts(), id=f"counted {place}"))
        self._settle(seat, offer_next=False)

    def _settle(self, seat: int, offer_next: bool = True) -> None:
        place, question = self._open[seat]
        self._wave.settle(seat, question)
        self._answered.add((seat, place))
        self._tell(seat, place, "after")
        self._go_on(seat, place + 1, offer_next)
