"""A table with one sly player, and an onlooker who checks what he gets away with.

The sly player is a Villager in seat 1, with a pad of his own. The honest players never name the
last seat in secret, and he names no other, so any secret choice of it is his doing.
"""

from collections import Counter
from random import Random
from unittest.mock import patch

from narrator.bots.player import Bot
from narrator.bots.simulated_devices import speaking_seconds
from narrator.common.keys import OK
from narrator.game.cues import HANDS, YES, Answer, AskKind
from narrator.roles.boards import BOARDS, with_villagers
from narrator.script.wording import Script
from narrator.table.events import Drafted, Heard, Key, MoveWanted, Suspended, Tapped
from tests.support.table import CALLS
from tests.support.together import TableWithPhones, texts_of

SLY, SLY_PAD = 1, "pad:1"
MISCHIEF = 120
OPENS_EYES = ("pause.open_eyes", "pause.suspended", "dawn.wake")
CLOSES_EYES = ("station.close_eyes", "station.one_by_one", "night.first", "night.later")
READ_BACKS = ("read_back.", "claim.", "ask.confirm", "phones.move")
# Nobody agrees to these unless he asked for them.
UNWANTED = ("stop.program", "deal.give_up", "phones.move")


def deal_of(board, dice):
    cards = list(with_villagers(BOARDS[board].specials, BOARDS[board].sizes[0] - 1))
    dice.shuffle(cards)
    return ["villager", *cards]


class SlyTable(TableWithPhones):
    """The first `pads` seats have pads, the next `phones` have phones, and the rest share."""

    def __init__(self, seed, board, pads, phones, deal="", **settings):
        self.dice, self.left, self._bot = Random(seed), MISCHIEF, Bot(seed)
        deal = deal.split(",") if deal else deal_of(board, self.dice)
        self.marked = len(deal)
        seats = range(1 if phones >= len(deal) else pads + 1, min(pads + phones, len(deal)) + 1)
        super().__init__(self._honest, seats, deal=",".join(deal), seed=seed, **settings)
        self.give_pads(min(pads, len(deal)))
        # With nobody who needs it, the shared keypad is nobody's at night.
        self.spare_keypad = pads + phones >= len(deal) and settings.get("station") != "round"
        self.onlooker = Onlooker(self)

    def play(self):
        worded, note = Script.secret, self.onlooker.note_secret
        with patch.object(Script, "secret", lambda script, told: note(worded(script, told), told)):
            return super().play()

    def _honest(self, game):
        answer, ask = self._bot.answer(game), game.ask
        if ask.secret and self.marked in answer.seats:
            others = [seat for seat in ask.seats if seat != self.marked]
            if len(others) >= ask.fewest:
                return answer._replace(seats=tuple(others[: ask.fewest]))
            return Answer("pass") if ask.words else answer
        return answer

    def _react(self):
        line = self._unanswered
        if self.evening.session and line and self.left and self.dice.random() < 0.25:
            self.left -= 1
            self._misbehave(at_night=self.room.privacy.keys_are_secret)
        super()._react()
        if not self.clock.due and self.room.screens.hint:  # Somebody has lost track.
            self.press(self.dice.choice(["0#", "#", "1#", "a"]), after=45)

    def _misbehave(self, at_night):
        dice, seat = self.dice, self.dice.randrange(2, self.marked)
        may_reach = self.spare_keypad or not at_night
        station, delay = dice.choice([SLY_PAD, "keypad" if may_reach else SLY_PAD]), dice.random()
        mark = f"{self.marked:02}" if at_night or station == SLY_PAD else "2"
        tricks = [
            [f"{mark}#"],
            [mark],
            [f"{mark}#", f"{mark}#"],
            [f"{self.holder}#"] if at_night else ["*"],
            ["99#"],
        ]
        if not at_night:
            tricks += [
                [f"*11#{seat}#", "#", f"{seat}#", f"{seat}#"],
                [f"*13#{seat}#1#"],
                [f"*9#5#{seat}#", "1#", "1#"],
                [f"{seat}#", "1#"],
                ["1#", "1#"],
                ["#", "#"],
            ]
        match dice.randrange(12):
            case 0:
                self.clock.post(Suspended(), 3 * delay)
            case 1 if ask := self.evening.session.game.ask:
                self.clock.post(dice.choice([Tapped, Drafted])(SLY, ask.id, mark), delay)
            case 2 if not at_night:
                self.clock.post(MoveWanted(seat), delay)
            case _:
                for count, keys in enumerate(dice.choice(tricks)):
                    self.press(keys, station, after=delay + count * dice.choice([0, 0.5, 0.5, 6]))

    def _usual_keys(self, line):
        ask = self.session and self.session.game.ask
        if line in UNWANTED or (line == "menu.list" and self.room.screens.view):
            return "0"
        if line.startswith("claim."):
            claimant = self.onlooker.seat_named_last()
            if claimant in self.phones.seats:
                self.clock.post(Tapped(claimant, line, "yes"), 1.5)
            else:
                self.press("1#", self.keys_of(claimant), 1.5)
            return None
        if line == "hearing.too_soon":
            return "0"
        if line.startswith("ask.") or line in ("vote.result", "speech.go_on"):
            return super()._usual_keys(line) if ask and not ask.secret else None
        return super()._usual_keys(line)


class Onlooker:
    """It goes by what the devices send and are sent, and asks the moderator's code nothing."""

    def __init__(self, table):
        self._table, self.checked = table, Counter()
        self._owners = {}  # By the text of a secret, these seats may know it.
        self._last_input = self._call_answered_on = self._watched = None
        self._lots = set()
        _after(table.clock, "next", self._note_input)
        _after(table.outputs["screen"], "show", lambda _, line: self._check_screen(line))
        _after(table.phones, "show", lambda _, seat, line: self._check_phone(seat, [line.text]))
        _after(
            table.phones, "remember", lambda _, seat, kept: self._check_phone(seat, texts_of(kept))
        )
        _after(table.phones, "settle_move", lambda _, *move: self._check_move(*move))

    def seat_named_last(self):
        text = next(entry[3] for entry in reversed(self._table.heard) if entry[1] == "say")
        return self._table.seat_in(text)

    def _note_input(self, event, _until):
        table, session = self._table, self._table.evening.session
        if session and session is not self._watched:
            self._watched, answer = session, session.answer
            session.answer = lambda given: (self._check_answer(given), answer(given))
            _after(session, "hold", lambda _, ask, given: self._check_secret_choice(ask, given))
        if isinstance(event, Tapped | Heard) or (isinstance(event, Key) and event.key == OK):
            self._last_input = table.clock.time, event
            if isinstance(event, Key) and table.said[-1] in CALLS and not self._is_showing():
                self._call_answered_on = event.station

    def _is_showing(self):
        return bool(self._table.outputs["screen"].showing)

    def note_secret(self, line, whisper):
        self._owners.setdefault(line.text, set()).update(whisper.to)
        return line

    # Secrets

    def _owners_of(self, shown):
        if "By lot" in shown or "So far" in shown:
            self._lots.add(self._watched.view.night)
        return [seats for text, seats in self._owners.items() if text in shown]

    def _check_phone(self, seat, texts):
        for owners in (owners for text in texts for owners in self._owners_of(text)):
            assert seat in owners
            self.checked["phone"] += 1

    def _check_screen(self, line):
        table = self._table
        for owners in self._owners_of(line.text):
            assert owners - table.phones.seats, "only players with phones may know this"
            at, eyes = self._last_line(*OPENS_EYES, *CLOSES_EYES, "station.look_away")
            assert eyes not in OPENS_EYES, "eyes are open"
            assert eyes in CLOSES_EYES or self._was_heard(at, table.clock.time)
            if self._last_line(*CALLS, ".wake")[1] in CALLS:
                assert table.holder in owners
                if not table.outputs["screen"].showing[1:]:
                    assert self._call_answered_on == table.keys_of(table.holder)
            self.checked["screen" if eyes in CLOSES_EYES else "screen by day"] += 1

    # Deeds

    def _check_secret_choice(self, ask, answer):
        may_be_lot = not ask.words and self._watched.view.night in self._lots
        if SLY not in ask.to and not may_be_lot and len(ask.seats) > ask.fewest:
            assert self._table.marked not in answer.seats, f"the sly player answered {ask.id}"
            self.checked["secret choice"] += 1

    def _check_answer(self, answer):
        table, ask = self._table, self._watched.game.ask
        if ask.secret:
            self._check_secret_choice(ask, answer)
        elif answer.word in ("explode", "duel"):
            self._check_read_back({table.keys_of(answer.seat)}, answer.seat)
            on_shared_keys = getattr(self._last_input[1], "station", "") == "keypad"
            assert not (on_shared_keys and answer.seat in table.phones.seats)
        elif ask.kind is AskKind.CONFIRMATION and answer == YES:
            self._check_read_back({"keypad", table.keys_of(ask.about)})
        elif answer.word in ("warn", "remove"):
            pass  # These are announced, and can be undone.
        elif ask.id in ("death.shoot", "sheriff.badge", "duel.target"):
            self._check_read_back({"keypad", table.keys_of(ask.to[0])}, ask.to[0])
        elif ask.id.startswith("exile."):
            is_exile = answer.word == HANDS and len(answer.seats) == 1
            if is_exile or len(self._watched.view.yet_to_vote) == 1:
                self._check_read_back({"keypad"})

    def _check_move(self, seat, is_allowed):
        if is_allowed:
            self._check_read_back({"keypad", self._table.keys_of(seat)})

    def _check_read_back(self, stations, own_phone=None):
        when, event = self._last_input
        if isinstance(event, Tapped):
            assert event.seat == own_phone
        else:
            assert event.station in stations, f"{event.station} acted for another seat"
            assert self._was_heard(self._last_line(*READ_BACKS)[0], when)
        self.checked["deed"] += 1

    # What the room has heard

    def _last_line(self, *parts):
        """The place in `heard`, and the id, of the latest line whose id holds one of these."""
        heard = self._table.heard
        lines = ((at, heard[at]) for at in reversed(range(len(heard))) if heard[at][1] == "say")
        return next((at, line[2]) for at, line in lines if any(part in line[2] for part in parts))

    def _was_heard(self, at, by_then):
        began, _, _, text = self._table.heard[at]
        ends = began + speaking_seconds(text) - 0.01
        is_cut = any(entry[1] == "hush" and entry[0] < ends for entry in self._table.heard[at:])
        return by_then >= ends and not is_cut


def _after(owner, name, watcher):
    """Call the watcher with the result and the arguments of each call of a method."""
    method = getattr(owner, name)

    def watched(*arguments):
        watcher(result := method(*arguments), *arguments)
        return result

    setattr(owner, name, watched)
