"""A secret choice as it is keyed: shown back in private, open to change until it is confirmed.

One that is complete but unconfirmed is a draft, and counts if the time runs out.
"""

from collections import Counter
from collections.abc import Iterable
from contextlib import suppress

from narrator.common.keys import CLEAR
from narrator.game.answers import Refused
from narrator.game.cues import PASS, Answer, Ask, Seats, Whisper
from narrator.saving.session import Session
from narrator.script.expected import expected_for
from narrator.script.lines import PrivateLine, Sign
from narrator.script.narration import read_surely
from narrator.table.events import Drafted, Key
from narrator.table.night.cards import card_keys, keys_text
from narrator.table.night.notes import Picks, picks_note, saved_picks
from narrator.table.night.tally import tally_text
from narrator.table.room import Room
from narrator.table.room.keys import keyed_number, with_seats_apart

_SHOWN_CHARACTERS = 30


class Choice:
    """Nothing in here makes a sound. The pack's picks are tallied; any other choice is final."""

    def __init__(
        self,
        room: Room,
        session: Session,
        ask: Ask,
        *,
        by_pack: bool = False,
        beside_secret: bool = False,
        takes_anything: bool = False,
        told: Iterable[Whisper] = (),
    ) -> None:
        self._room, self._session, self.ask = room, session, ask
        self._card_keys = card_keys(ask, told)
        self._beside_secret, self._takes_anything = beside_secret, takes_anything
        # A lone wolf may pick again, as a pack may.
        self.is_tallied = len(ask.to) > 1 or (by_pack and not room.config.quick)
        self._picks: Picks = self._picks_before_restart() if self.is_tallied else {}
        self._saved, self._answered = dict(self._picks), set[int]()
        self._drafts: dict[str, tuple[Answer, int | None]] = {}  # Each has its station's name.

    def _picks_before_restart(self) -> Picks:
        """A pick that the rules would no longer take is dropped."""
        picks: Picks = {}
        for picker, pick in saved_picks(self._session, self.ask).items():
            with suppress(Refused):
                picks[picker] = self._session.game.fit(pick, self.ask)
        return picks

    def unsaved_picks(self) -> dict[str, dict[str, str]]:
        """The note to save if the pack's picks have changed. They then count as saved."""
        if not self.is_tallied or self._picks == self._saved:
            return {}
        self._saved = dict(self._picks)
        return picks_note(self._session, self.ask, self._picks)

    @property
    def stays_open(self) -> bool:
        return self.is_tallied and not self._room.config.quick

    @property
    def is_settled(self) -> bool:
        return bool(self._picks) and not self.stays_open

    def has_answer_of(self, seat: int) -> bool:
        """A pick from before a restart stands, but its wolf is asked again as everybody is."""
        return seat in self._answered if self.is_tallied else self.has_picks

    def pick_of(self, seat: int) -> Answer | None:
        return self._picks.get(seat)

    @property
    def awaits_own_stations(self) -> bool:
        """Some of the pack have picked on stations of their own, and others have yet to pick."""
        is_named = any(isinstance(picker, int) for picker in self._picks)
        return is_named and len(self._picks) < len(self.ask.to)

    def prompt(self) -> PrivateLine:
        ask = self.ask
        if ask.cards:
            text = keys_text(self._room.script, ask, self._card_keys)
            return PrivateLine("prompt", text, passing=True)
        if ask.fewest < ask.most:
            line = "prompt.own_seats"
        elif ask.most > 1:
            line = "prompt.seats_or_pass" if ask.words and ask.to else "prompt.seats"
        elif not ask.words:
            line = "prompt.must"
        elif ask.gifts:
            line = "prompt.gift"
        else:
            line = "prompt.seat" if ask.seats else "prompt.yes_no"
        return self._remark("prompt", line, Sign(), count=ask.most)

    def press(self, key: Key, keyed: str | None, seat: int | None) -> PrivateLine | None:
        """Returns what to show back. `keyed` is the entry that this key completed, if it did."""
        room = self._room
        self._drafts.pop(key.station, None)
        if key.key == CLEAR:
            return self._remark("entry", "cleared", Sign(word=" "))
        try:
            if keyed and keyed.strip():
                return self.pick(self._read(keyed, seat), seat)
        except Refused as refusal:
            if self._takes_anything:
                return self.pick(PASS, seat)
            text = room.script.line(refusal.cue).text
            return PrivateLine("entry", text, Sign("refused"), passing=True)
        if not (entry := room.inputs.keys.entry(key.station)):
            return None
        with suppress(Refused):  # It is not a whole answer yet.
            answer, is_whole = self._read(entry, seat), len(entry) > 1 or not self.ask.seats
            if is_whole or not self._may_go_on(answer):
                self._drafts[key.station] = answer, seat
            if is_whole:
                return self._shown_back("chosen", answer, Sign(word=entry[-_SHOWN_CHARACTERS:]))
        entry = entry[-_SHOWN_CHARACTERS:]
        return PrivateLine("keyed", entry, Sign(word=entry), passing=True)

    def _may_go_on(self, digit: Answer) -> bool:
        """A 1 may be the start of 12, and a 0 the start of 07."""
        return 10 * (digit.seat or 0) <= self._room.players

    def take_draft(self, draft: Drafted) -> None:
        if draft.seat in self.ask.to and draft.prompt == self.ask.id:
            self._drafts.pop(phone := f"phone {draft.seat}", None)
            with suppress(Refused):
                answer = self._session.game.fit(Answer.of(draft.answer), self.ask)
                self._drafts[phone] = answer, draft.seat

    def count_drafts(self, only: int | None = None) -> None:
        """The time is up, for one player or for all."""
        for answer, seat in list(self._drafts.values()):
            if only in (None, seat) and not self.is_settled:
                self.pick(answer, seat)
        if only is None:
            self.forget_drafts()

    def forget_drafts(self) -> None:
        self._drafts.clear()

    def pick(self, answer: Answer, seat: int | None) -> PrivateLine:
        answer = self._session.game.fit(answer, self.ask)
        self._drafts = {at: d for at, d in self._drafts.items() if not seat or d[1] != seat}
        if not self.is_tallied:
            self._picks = {0: answer}
            return self._shown_back("confirmed", answer, self._confirming_sign(answer))
        if picker := self.ask.to[0] if len(self.ask.to) == 1 else seat:
            self._picks[picker] = answer
            self._answered.add(picker)
        else:
            self._add_shared_pick(answer)
        if len(self._picks) > len(self.ask.to):
            del self._picks[next(picker for picker in self._picks if isinstance(picker, str))]
        return self.tally()

    def _add_shared_pick(self, answer: Answer) -> None:
        """The shared station cannot tell its wolves apart, so it keeps its latest pick for each."""
        wolves = set(self.ask.to) - self._room.authority.with_own_station()
        shared = [
            self._picks.pop(picker) for picker in list(self._picks) if isinstance(picker, str)
        ]
        for number, pick in enumerate([*shared, answer][-max(1, len(wolves)) :]):
            self._picks[f"shared {number}"] = pick

    def what_counts(self, is_final: bool = True) -> PrivateLine:
        """The outcome, for whoever chose. In a wave, the pack may go on picking after him."""
        answer = self._session.game.fit(self.outcome(), self.ask)
        is_lot = len(self._leaders()) > 1 or not (self._picks or self._may_pass)
        sign = self._plain_sign(answer)
        if not is_final:
            return self._shown_back("so_far", answer, sign)
        return self._shown_back("by_lot" if is_lot else "counted", answer, sign)

    def _confirming_sign(self, answer: Answer) -> Sign:
        """A tick beside a wolf's head would be read as part of the secret."""
        return self._plain_sign(answer) if self._beside_secret else Sign("yes")

    def _plain_sign(self, answer: Answer) -> Sign:
        return Sign(seats=answer.seats, word="" if answer.seats else self._label(answer.word))

    def _label(self, word: str) -> str:
        term = self._room.script.term
        return term(f"role.{word}") if word in self.ask.cards else term(f"button.{word}")

    @property
    def _may_pass(self) -> bool:
        return len(self.ask.words) > len(self.ask.cards)

    def tally(self, on_phone: bool = False) -> PrivateLine:
        if len(self.ask.to) < 2:
            return self.what_counts(is_final=False)
        # An earpiece would use up the turn in reading out the names.
        says_who = on_phone or not self._room.devices.earpiece
        lot = self.what_counts().text if len(self._leaders()) > 1 else ""
        text = tally_text(self._room.script, self._picks, says_who, lot)
        leaders = tuple([seat for answer in self._leaders() for seat in answer.seats])
        return PrivateLine("entry", text, Sign(None if leaders else "nobody", leaders), True)

    @property
    def has_picks(self) -> bool:
        return bool(self._picks)

    def outcome(self) -> Answer:
        """Silence is a pass. A tie, or a choice that has to be made, is drawn by lot."""
        ask, draw_lot, night = self.ask, self._session.game.draw_lot, self._session.view.night
        if leaders := self._leaders():
            return leaders[draw_lot(f"{night} {ask.id}", len(leaders))]
        if self._may_pass:
            return PASS
        if ask.cards:
            return Answer(ask.cards[draw_lot(f"{night} {ask.id}", len(ask.cards))])
        drawn: Seats = ()
        while len(drawn) < ask.fewest:
            left = tuple([seat for seat in ask.seats if seat not in drawn])
            drawn += (left[draw_lot(f"{night} {ask.id} {len(drawn)}", len(left))],)
        return Answer(seats=drawn)

    def _leaders(self) -> list[Answer]:
        counts = Counter(self._picks.values())
        return sorted(answer for answer, n in counts.items() if n == max(counts.values()))

    def _read(self, keyed: str, seat: int | None) -> Answer:
        ask = self.ask
        if ask.cards and (key := keyed_number(self._room.script, keyed)) is not None:
            card = self._card_keys.get(key, "")
            return self._session.game.fit(Answer(card) if key else PASS, ask)
        typed = with_seats_apart(keyed, ask.most > 1 or bool(ask.gifts))
        word, seats = read_surely(self._room.script, typed, expected_for(ask, self._room.players))
        if ask.gifts and not word and len(seats) == 2 and 1 <= seats[1] <= len(ask.gifts):
            word, seats = ask.gifts[seats[1] - 1], seats[:1]
        if not ask.to:
            self._room.authority.check_own_card(seat, seats)
        return self._session.game.fit(Answer(word, seats if any(seats) else seats[:1]), ask)

    def _shown_back(self, line: str, answer: Answer, sign: Sign) -> PrivateLine:
        script = self._room.script
        if not answer.seats:
            what = self._label(answer.word)
        else:
            what = script.private(
                "what_gift" if answer.word else "what", seats=answer.seats, gift=answer.word
            )
        return self._remark("entry", line, sign, what=what)

    def _remark(self, kind: str, line: str, sign: Sign, **details: int | str) -> PrivateLine:
        return PrivateLine(kind, self._room.script.private(line, **details), sign, passing=True)
