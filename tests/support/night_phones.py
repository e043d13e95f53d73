"""A table with phones whose every call to the port is recorded, with its time."""

from narrator.table.events import HostAnswered, Tapped
from tests.support.together import TableWithPhones

NINE = "werewolf,werewolf,seer,witch,guard,hunter,villager,villager,villager"
# Seat 9 is a Villager in both deals, and every other card lies elsewhere.
MOVED = "villager,guard,werewolf,villager,hunter,witch,seer,werewolf,villager"
BARE_BOX = {"outputs": (), "console": False}

_FOR_ONE_SEAT = ("ask", "show", "clear", "remember", "set_eyes")
_FOR_ALL = ("caption", "update", "count_down", "ask_host")


class RecordedTable(TableWithPhones):
    """By default every seat has a phone, and the night is called."""

    def __init__(self, policy, deal=NINE, seats=None, **settings):
        cards = settings.get("roles", deal).split(",")
        seats = range(1, len(cards) + 1) if seats is None else seats
        super().__init__(policy, seats, **{"deal": deal, "night": "called", **settings})
        self.calls = []  # Each is a time, a method, a seat or None, and what it was given.
        for name in (*_FOR_ONE_SEAT, *_FOR_ALL):
            setattr(self.phones, name, self._recording(name, getattr(self.phones, name)))

    def _recording(self, name, method):
        def record(*arguments):
            seat, *rest = arguments if name in _FOR_ONE_SEAT else (None, *arguments)
            self.calls.append((round(self.clock.time, 3), name, seat, rest[0] if rest else None))
            return method(*arguments)

        return record

    def sent_to(self, seat):
        """All that one seat's phone gets, the public side included."""
        return [call for call in self.calls if call[2] in (None, seat)]

    def given(self, name, seat=None):
        return [call[3] for call in self.calls if call[1:3] == (name, seat)]

    def lines_with_open_eyes(self, seat):
        are_open, lines = True, []
        for _, name, _, given in self.sent_to(seat):
            if name == "set_eyes":
                are_open = given
            elif name == "caption" and are_open:
                lines.append(given.id)
        return lines

    def nights_of(self, seat):
        return {night.title: list(night.lines) for night in self.phones.kept[seat].nights}

    def picks(self, *picks):
        """A reaction in which each wolf taps his pick, a second after the last."""

        def tap():
            for seconds, (seat, pick) in enumerate(picks, 1):
                self.clock.post(Tapped(seat, "wolves.kill", str(pick)), seconds)

        return tap

    def wake_phones(self, after):
        return lambda: self.clock.post(self.phones.asleep.clear, after)

    def host_skips(self):
        def tap():
            prompt = self.given("ask_host")[-1].prompt
            self.clock.post(HostAnswered(prompt.id, prompt.options[0].answer))

        self.clock.post(tap, 1)
