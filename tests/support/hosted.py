"""A simulated table with a box that has no keys, screen or microphone. All is done on phones."""

from collections import deque

from narrator.bots.simulated_devices import SimulatedPhones
from narrator.bots.simulated_players import asked_in_wave
from narrator.game.cues import AskKind
from narrator.table.events import HostAnswered, Seated, Tapped
from narrator.table.page_views import GameRecord, HostView, OwnSecrets
from tests.support.table import THINKING_SECONDS, Table, scripted

HOSTS_PATIENCE_SECONDS = 40  # He then skips whoever keeps the table waiting.


class HostedPhones(SimulatedPhones):
    """`players` says whose phone holds each seat. A player is known by his first seat."""

    def __init__(self, table):
        super().__init__((), table.prompted)
        self._table, self.players, self.asleep = table, {}, set()
        self.asking, self.secrets, self.views, self.captions = {}, {}, [], []
        self.last_asked = {}  # Unlike `asking`, this keeps a prompt that has been closed.
        self.record, self.is_locked, self.is_hosted = GameRecord(), False, True
        self.host_view, self.host_prompt, self.notices, self.settled = HostView(), None, [], []

    def claimed(self):
        return frozenset(self.players)

    def present(self):
        return frozenset(self.players.keys() - self.asleep)

    def ask(self, seat, prompt):
        is_new, self.asking[seat] = prompt != self.asking.get(seat), prompt
        if prompt:
            self.last_asked[seat] = prompt
        if prompt and is_new and seat in self.present() and not prompt.chosen:
            self._table.prompted(seat, prompt)

    def caption(self, line):
        self.captions.append(line)

    def update(self, view):
        self.views.append(view)

    def show_record(self, record):
        self.record = record

    def remember(self, seat, secrets):
        self.secrets[seat] = secrets

    def lock_seats(self):
        self.is_locked = True

    def forget_game(self):
        self.secrets, self.is_locked = dict.fromkeys(self.secrets, OwnSecrets()), False

    def forget_seats(self):
        self.forget_game()
        self.players = {}

    def reseat(self, new_seats):
        self.players = {new_seats[s]: who for s, who in self.players.items() if s in new_seats}

    def has_host(self):
        return self.is_hosted

    def settle_move(self, seat, allowed):
        self.settled.append((seat, allowed))

    def settle_host(self, allowed):
        self.settled.append(("host", allowed))

    def update_host(self, view):
        self.host_view = view

    def ask_host(self, prompt):
        is_new, self.host_prompt = prompt != self.host_prompt, prompt
        if prompt and is_new and self.is_hosted:
            self._table.host_prompted(prompt)

    def tell_host(self, text):
        self.notices.append(text)


class HostedTable(Table):
    """Everybody takes a seat when invited, and answers as `policy` says. `on` comes first."""

    def __init__(self, policy=None, outputs=(), **settings):
        self.phones = HostedPhones(self)
        super().__init__(policy or scripted(), outputs, False, self.phones, **settings)
        self.ears.working = False
        self.silent = set()  # These seats answer nothing by day.
        self.evening_ends = deque(["done"])  # The host answers these after each game.
        self.host_is_busy = False  # While this is true, he answers nothing by himself.

    def at(self, line, *steps):
        """After that line, a step a second: the host's answer, keys with #, an event or a call."""

        def begin():
            self.host_is_busy = True
            for seconds, step in enumerate((*steps, self._free_host), 1):
                self.clock.post(lambda step=step: self._take_step(step), seconds)

        return self.on(line, begin)

    def _take_step(self, step):
        if callable(step):
            step()
        elif not isinstance(step, str):
            self.clock.post(step)
        elif step.endswith("#"):
            self.press(step)
        else:
            self.host_answers(step)

    def _free_host(self):
        self.host_is_busy = False
        if self.phones.host_prompt:
            self.host_prompted(self.phones.host_prompt)

    def host_answers(self, answer):
        asked, self.phones.host_prompt = self.phones.host_prompt, None
        assert asked, f"the host is not being asked, after:\n{self.text[-300:]}"
        offered = [*self.host_buttons(asked), *asked.commands, *map(str, asked.prompt.seats)]
        assert answer.split()[0] in offered, f"{answer} is not among {offered}"
        self.clock.post(HostAnswered(asked.prompt.id, answer))

    @staticmethod
    def host_buttons(asked):
        return [option.answer for option in asked.prompt.options]

    def sit_down(self):
        for seat in range(1, self.room.players + 1):
            if seat not in self.phones.players and not self.phones.is_locked:
                self.phones.players[seat] = seat
                self.clock.post(Seated(seat))

    # The players and the host, where `at` gives them nothing else to do

    def _react(self):
        self.session = self.evening.session or self.session
        line, self._unanswered = self._unanswered, None
        if line and (reaction := self._reaction(line)) is not None:
            self._do(reaction)

    def hear(self, kind, *what):
        if kind == "say" and what[0] == "phones.join":
            self.clock.post(self.sit_down)
        super().hear(kind, *what)

    def prompted(self, seat, prompt):
        def tap():
            is_open = self.phones.asking.get(seat) == prompt
            if is_open and (answer := self._players_answer(seat, prompt)) is not None:
                self.phones.asking[seat] = prompt if prompt.stays_open else None
                self.clock.post(Tapped(seat, prompt.id, answer))

        self.clock.post(tap, THINKING_SECONDS + 5 * (prompt.id == "discussion"))

    def _players_answer(self, seat, prompt):
        session = self.evening.session
        game, offered = session.game, [option.answer for option in prompt.options]
        if session.view.dark and not game.ask:
            game = asked_in_wave(session, self.room.script, seat, prompt.text)
            return str(self.decide(game)) if game else offered[-1]
        if not game.ask:
            return "pass"
        if game.ask.secret:
            return str(self.decide(game))
        if seat in self.silent:
            return None
        return self.by_day(seat, prompt, game)

    def by_day(self, seat, prompt, game):
        offered = [option.answer for option in prompt.options]
        if game.ask.kind in (AskKind.SPEECH, AskKind.LAST_WORDS, AskKind.DISCUSSION):
            return next((word for word in ("done", "pass") if word in offered), None)
        if game.ask.kind is AskKind.VOLUNTEERS:
            return str(seat) if seat in self.policy(game).seats else "pass"
        return str(self.policy(game))

    def host_prompted(self, asked):
        def answer():
            if self.phones.host_prompt == asked and not self.host_is_busy:
                self.host_answers(self._hosts_answer(asked))

        offered = self.host_buttons(asked)
        is_his = not self.evening.session or "yes" in offered or "resume" in offered
        if offered or asked.prompt.seats:
            self.clock.post(answer, 15 if is_his else HOSTS_PATIENCE_SECONDS)

    def _hosts_answer(self, asked):
        offered = self.host_buttons(asked)
        if "rematch" in offered:
            return self.evening_ends.popleft()
        if asked.prompt.text.startswith("You all have phones"):
            return "no"
        usual = (word for word in ("skip", "resume", "yes", "done", "pass") if word in offered)
        return next(usual, None) or (offered or [str(seat) for seat in asked.prompt.seats])[0]
