"""A simulated table at which every seat has a phone, and answers on it at night."""

from narrator.bots.simulated_devices import SimulatedPhones
from narrator.bots.simulated_players import asked_in_wave
from narrator.table.events import Tapped
from narrator.table.page_views import OwnSecrets
from tests.support.table import Table


def texts_of(secrets):
    """The role's text, and then the lines of every night."""
    role = [secrets.role.text] if secrets.role else []
    return [*role, *(line for night in secrets.nights for line in night.lines)]


class Phones(SimulatedPhones):
    def __init__(self, table, seats):
        super().__init__(seats, table.prompted)
        self._table, self.asleep, self.secrets = table, set(), {}
        self.kept = {}  # By seat, the `OwnSecrets` whose texts are in `secrets`.
        self.asking, self.showing = {}, {}  # By seat, what is on its screen now.

    def present(self):
        return self.seats - self.asleep

    def ask(self, seat, prompt):
        self.asking[seat] = prompt
        super().ask(seat, prompt)

    def clear(self, seat):
        self.showing.pop(seat, None)

    def show(self, seat, line):
        self.showing.setdefault(seat, []).append(line.text)
        self._table.shown_to.append((seat, line))

    def forget_game(self):
        for seat in self.kept:
            self.remember(seat, OwnSecrets())

    def remember(self, seat, secrets):
        self.kept[seat], self.secrets[seat] = secrets, texts_of(secrets)


class TableWithPhones(Table):
    """By seat, `delays` gives a thinking time, and `opinions` the answer to a look-alike."""

    def __init__(self, policy, seats, **settings):
        self.phones = Phones(self, seats)
        self.delays, self.opinions, self.prompts = {}, {}, []
        self.silent = set()  # These seats leave a wave's questions unanswered.
        super().__init__(policy, phones=self.phones, **settings)

    def prompted(self, seat, prompt):
        session = self.evening.session
        if session.view.dark and not session.game.ask and seat not in self.silent:
            self.prompts.append((seat, prompt))
            game = asked_in_wave(session, self.room.script, seat, prompt.text)
            opinion = prompt.seats and self.opinions.get(seat)
            answer = self.decide(game) if game else opinion or prompt.options[-1].answer
            tap = Tapped(seat, prompt.id, str(answer))
            self.clock.post(tap, self.delays.get(seat, self.night_delay))


def together(policy, deal, **settings):
    seats = range(1, deal.count(",") + 2)
    return TableWithPhones(policy, seats, deal=deal, **{"night": "together", **settings})
