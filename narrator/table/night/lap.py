"""One wave on a station that is passed round: each holder takes all of its slots in turn."""

from collections.abc import Callable, Sequence
from dataclasses import replace

from narrator.game.cues import PrivateWindow, SecretKind
from narrator.saving.session import Session
from narrator.script.lines import PrivateLine, Sign
from narrator.table.events import Key
from narrator.table.night.eyes import close_eyes
from narrator.table.night.open_wave import OpenWave, SeatQuestion, picks_of, windows_of
from narrator.table.night.seat_secrets import without_seat
from narrator.table.night.secret_sizes import deck_of
from narrator.table.night.station import SharedStation
from narrator.table.night.station_turn import StationTurn
from narrator.table.night.timing import (
    LEAST_SECONDS_A_QUESTION,
    choosing_seconds,
    closing_seconds,
    effort,
    new_role_seconds,
    secret_seconds,
    turn_style,
)
from narrator.table.night.turn_clock import TurnClock, limits
from narrator.table.room import Room


class Lap:
    def __init__(
        self, room: Room, session: Session, station: SharedStation, wave: OpenWave
    ) -> None:
        self._room, self._session, self._station, self._wave = room, session, station, wave
        self._devices = room.devices
        self._style = turn_style(room.config, deck_of(session), session.view.reveals_roles)

    def run(self, holders: Sequence[int], play_on_phone: Callable[[int], None]) -> None:
        """It stops early if the table loses its private output, and goes on with the coin.

        A player whose phone is back when he is called plays his part there.
        """
        self._introduce()
        for seat in holders:
            place = 0
            while place < len(self._wave.wave.slots):
                self._station.await_turn(has_secret=True)
                if self._station.uses_coin:
                    return
                if (reached := self._station.hand_to(seat)) == "phone":
                    play_on_phone(seat)
                if reached != "station":
                    break
                if (place := self._hold(seat, place)) < len(self._wave.wave.slots):
                    self._station.prepare_to_repeat()
            close_eyes(self._room)

    def _introduce(self) -> None:
        room, script, wave = self._room, self._room.script, self._wave.wave
        for turn in wave.news:
            room.say(turn.news_line)
        names = [turn.line_prefix for turn in wave.turns if turn.questions]
        terms = [f"turn.{n}" if script.has("terms", f"turn.{n}") else f"a_role.{n}" for n in names]
        if terms:
            room.say("station.round", who=script.join([*map(script.term, dict.fromkeys(terms))]))
        if not self._devices.shows_words:  # A motor cannot put a question.
            for turn in wave.turns:
                for question in turn.questions:
                    room.say(question.id)
            if any(map(picks_of, wave.slots)):
                room.say("station.key_anyway")

    def _hold(self, seat: int, first: int) -> int:
        """Returns the place of the slot that a fault spoilt, or else the number of slots."""
        room, slots = self._room, self._wave.wave.slots
        for place in range(first, len(slots)):
            if room.notices.interrupted:
                return place
            if (clock := self._run_slot(seat, place)).spoilt:
                return place
            may_be_keying = self._style == "fixed" or clock.done_at is None
            # A late yes to the antidote must not be taken for seat 1 to poison, and a motor cannot
            # show that the question has changed.
            must_say = (may_be_keying and picks_of(slots[place])) or not self._devices.shows_words
            if place + 1 < len(slots) and must_say:
                room.say("station.next")
                room.privacy.next_secret_question()
        return len(slots)

    def _run_slot(self, seat: int, place: int) -> TurnClock:
        room, wave, config = self._room, self._wave, self._room.config
        slot, question = wave.wave.slots[place], wave.question(seat, place)
        choice = question.choice if question else None
        before = [w for w in windows_of(slot) if w.tells and w.tells.when == "before"]
        after = [w for w in windows_of(slot) if w.tells and w.tells.when == "after"]
        choosing = choosing_seconds(config, config.hold_seconds, picks_of(slot))
        telling, least = (
            self._secret_seconds(before),
            LEAST_SECONDS_A_QUESTION * effort(slot.values()),
        )
        clock = TurnClock(room, limits(config, self._style, telling, choosing, least))
        shown, told = StationTurn(room, room.authority.for_holder(seat)), wave.secrets(seat, place)

        def settle(answered: SeatQuestion) -> None:
            wave.settle(seat, answered)
            shown.tell(wave.secrets(seat, place)[len(told) :])

        with room.privacy.secret_on_station():
            shown.tell(told or ([] if question else [self._station.blank()]))
            if question:
                question.choice.forget_drafts()
                self._ask(shown, question)
            self._pulse(before, told, seat)
            for event in clock.events():
                if isinstance(event, Key):
                    shown.press(event, question.choice if question else None)
                if question and question.choice.has_answer_of(seat):
                    clock.finish_in()
                    if not question.choice.is_tallied:  # A wolf may still change his pick.
                        settle(question)
                        question = None
            if not clock.spoilt:
                if question:
                    question.choice.count_drafts()
                    if clock.ran_out:
                        shown.remark(question.what_counts())
                    settle(question)
                self._pulse(after, wave.secrets(seat, place), seat)
                result = max(
                    self._secret_seconds(after),
                    new_role_seconds(room, self._session, self._station, windows_of(slot)),
                )
                if clock.ran_out:
                    seats = choice.outcome().seats if choice else ()
                    result += self._station.pulse_lot(windows_of(slot), seats)
                closing = closing_seconds(
                    self._station, self._style, picks_of(slot), result, clock.ran_out
                )
                for event in clock.closing_events(closing):
                    if isinstance(event, Key):
                        shown.press(event)
            room.announcer.finish()
        return clock

    def _ask(self, shown: StationTurn, question: SeatQuestion) -> None:
        choice, space = question.choice, self._room.script.term("list.space")
        prompt, tally = choice.prompt(), choice.tally() if choice.has_picks else None
        parts = [question.text, *([tally.text] if tally else []), prompt.text]
        shown.ask(replace(prompt, text=space.join(parts), sign=tally.sign if tally else Sign()))

    def _secret_seconds(self, windows: list[PrivateWindow]) -> float:
        session, pulses = self._session, self._pulse_count(windows)
        return max((secret_seconds(w, session, self._station, pulses) for w in windows), default=0)

    def _pulse_count(self, windows: list[PrivateWindow]) -> int:
        """Only a motor by itself has to pulse a group's members, since words can list them."""
        strangers = [0 if self._devices.shows_words else window.strangers for window in windows]
        return max((count or 1 for count in strangers), default=0)

    def _pulse(self, windows: list[PrivateWindow], secrets: list[PrivateLine], seat: int) -> None:
        """A motor can be heard, so it gives every holder as many answers."""
        declared = {window.tells.id: window for window in windows if window.tells}
        lines = [line for line in secrets if line.id in declared][-1:]
        if lines and (window := declared[lines[0].id]).tells:
            line = without_seat(lines[0], seat)
            if window.tells.kind is SecretKind.GROUP:
                others = () if self._devices.shows_words else line.sign.seats[: window.strangers]
                lines = [replace(line, sign=Sign(seats=(other,))) for other in others]
            elif window.tells.kind is SecretKind.SEATS:
                lines = []
            elif len(lines[0].sign.seats) > 1:
                lines = [line]
        for place in range(self._pulse_count(windows)):
            self._devices.pulse(lines[place] if place < len(lines) else self._station.blank())
