"""A whole table on a simulated clock: the real moderator, with devices and players made of code."""

import re
from collections import deque

from narrator.bots.player import Bot
from narrator.bots.simulated_devices import SimulatedClock, speaking_seconds
from narrator.bots.simulated_players import asked_in_wave, keyed
from narrator.common.keys import CLEAR, OK
from narrator.game.cues import PASS, Answer
from narrator.saving.resuming import resume_game
from narrator.script.lines import PrivateLine, public
from narrator.settings.language import script_for
from narrator.settings.layers import from_assignments
from narrator.settings.sources import SettingSources
from narrator.table.devices import Devices
from narrator.table.dialogue.menus import GAME_MENU
from narrator.table.evening import Evening
from narrator.table.events import Fault, Heard, Key, Mended, Spoken, Tapped, Unclear
from narrator.table.room import Room
from narrator.table.room.inputs import Stopped

THINKING_SECONDS = 1.5
COUNT_OFF_SECONDS = 1.5  # for each seat
CALLS = ("station.call", "station.call_again", "station.call_pad")
AROUND_CALLS = ("station.meet_by_ear", "station.one_by_one")


class Paused(Exception):
    """The test has seen what it came for."""


class Loudspeaker:
    working = True

    def __init__(self, table):
        self._table, self.prepared, self.settings = table, [], None

    def say(self, line):
        self._table.hear("say", public(line).id, line.text)
        seconds = speaking_seconds(line.text)
        self._table.clock.post(Spoken(line), seconds if self.working else 0)

    def prepare(self, lines):
        self.prepared += map(public, lines)

    def hush(self):
        self._table.hear("hush")
        for spoken in self._table.clock.withdraw(Spoken):
            self._table.clock.post(spoken)

    def sound(self, sound):
        self._table.hear("sound", sound)
        return 0.2

    def ambience(self, on):
        self._table.hear("ambience", on)

    def adjust(self, volume, rate):
        self.settings = volume, rate


class Ears:
    working, grammar = True, None

    def listen(self, grammar, after_seconds=0.0):
        self.grammar = grammar

    def stop(self):
        self.grammar = None

    def unknown(self, phrases):
        return {phrase for phrase in phrases if not phrase.isascii()}


class Output:
    """A private output. With a motor, the room can hear each answer start."""

    working, settings = True, None

    def __init__(self, table, medium):
        self._table, self.medium, self.lines, self.showing = table, medium, [], []

    def show(self, line):
        assert type(line) is PrivateLine
        if self.medium == "pulses":
            self._table.hear("pulses", max(1, len(line.sign.seats)))
        self.lines.append(line)
        self.showing.append(line)

    def clear(self):
        self.showing = []

    def adjust(self, volume, rate):
        self.settings = volume, rate


class Console:
    def __init__(self, table):
        self._table, self.view = table, None

    def caption(self, line):
        public(line)

    def update(self, view):
        self.view = view
        self._table.hear("screen", view)

    def echo(self, typed):
        self._table.hear("echo", typed)


def idle(game):
    """Do nothing wherever that is allowed."""
    ask = game.ask
    word = next((word for word in ("done", "pass", "no") if word in ask.words), None)
    return Answer(word or ask.words[0]) if ask.words else Answer(seats=ask.seats[: ask.fewest])


def scripted(**answers):
    """Answers by ask id, with `_` for the dot. A list is used up in order; the rest is idle."""
    left = {ask: deque(a) if isinstance(a, list) else a for ask, a in answers.items()}

    def policy(game):
        given = left.get(game.ask.id.replace(".", "_"))
        if isinstance(given, deque):
            given = given.popleft() if given else None
        return idle(game) if given is None else Answer.of(str(given))

    return policy


class Table:
    """Players answer by keypad, as `policy` says, unless `on` gives a line another reaction."""

    def __init__(self, policy=None, outputs=("screen",), console=True, phones=None, **settings):
        self.clock = SimulatedClock(self._react)
        self.heard = []  # all that the room can hear or see: (time, kind, ...)
        self.policy = policy or Bot(1).answer
        self.night_delay = THINKING_SECONDS
        self.loudspeaker, self.ears = Loudspeaker(self), Ears()
        self.outputs = {medium: Output(self, medium) for medium in outputs}
        self.console = Console(self) if console else None
        self.pads, self.unplugged = 0, set()
        self.devices = Devices(
            self.clock,
            self.loudspeaker,
            self.ears,
            self.console,
            tuple(output for output in self.outputs.values() if output.medium != "speech"),
            self.outputs.get("speech"),
            phones,
            pad_count=lambda: self.pads,
            pad_is_plugged=lambda pad: pad not in self.unplugged,
        )
        self._show, self.devices.show = self.devices.show, self._see
        self.holder = None  # This seat was called to the station last.
        self.shown_to = []  # Each private line of the night comes with the seat that got it.
        self.in_laps = {}  # By seat, what he keys at each question of a lap, in place of `policy`.
        settings = {"seed": 1, **settings}
        flags = from_assignments(tuple(f"{key}={value}" for key, value in settings.items()))
        self.sources = SettingSources(flags)
        config = self.sources.for_new_game()
        self.room = Room(self.devices, config, script_for(config))
        self.evening = Evening(self.room, self.sources)
        self.session = self.stopped = None
        self._until, self.decided = (), {}
        self._reactions, self._unanswered = {}, None

    # Running

    def on(self, line, *reactions):
        """What happens the next times that a line is said: keys, an event, or something to call."""
        self._reactions.setdefault(line, deque()).extend(reactions)
        return self

    def until(self, line, times=1):
        """Stop as the line starts, for that many times."""
        self._until = line, times
        return self

    def play(self, resumed=None):
        try:
            self.evening.run(resumed)
        except Paused:
            self.session = self.evening.session or self.session
        except Stopped as stopped:
            self.stopped = stopped
        return self

    def resume(self, journal):
        """As `narrator resume` does."""
        return self.play(resume_game(journal, self.sources))

    # Acting

    def press(self, keys, station="keypad", after=0.0):
        for key in keys:
            self.clock.post(Key(station, {"#": OK, "*": CLEAR}.get(key, key)), after)

    def give_pads(self, count):
        """The first seats each take a pad at set-up. Seat 2's is the station `pad:2`."""
        self.pads = count
        calls = [lambda n=n: self.press("1", f"pad:{n}", 1) for n in range(1, count + 1)]
        return self.on("setup.pad_call", *calls)

    def keys_of(self, seat):
        """The station on which that player would key."""
        pads = {owner: pad for pad, owner in self.room.authority.pad_seats.items()}
        return pads[seat] if seat in self.room.authority.with_pad() else "keypad"

    def type(self, *lines):
        """On the terminal, each with Enter."""
        self.press(
            "".join(f"{line}#" for line in lines), station="terminal", after=THINKING_SECONDS
        )

    def speak(self, phrase):
        """Says it aloud, and is heard word for word."""
        grammar = self.ears.grammar
        assert grammar, "the moderator is not listening"
        parser = grammar.parser
        if keyword := {**grammar.answers, **grammar.addressed}.get(phrase):
            heard = Heard(keyword)
        elif (parsed := parser.call(phrase)).answer or (
            grammar.answers and (parsed := parser.spoken(phrase)).answer
        ):
            heard = Heard(str(parsed.answer), sure=parsed.sure)
        elif parser.expected.is_speech:
            heard = Heard("done") if parser.endings.ends_speech(phrase) else None
        else:
            heard = Unclear()
        if heard:
            self.clock.post(heard, 1)

    def pull(self, medium, part, seconds):
        def set_working(working):
            self.outputs[medium].working = working
            self.clock.post(Mended(part) if working else Fault(part))

        set_working(False)
        self.clock.post(lambda: set_working(True), seconds)

    # Looking

    def hear(self, kind, *what):
        self.heard.append((round(self.clock.time, 3), kind, *what))
        if kind == "say" and not what[0].startswith(("hint.", "turn.warning", "turn.nudge")):
            if what[0] in CALLS:
                self.holder = self.seat_in(what[1])
            unanswered, self._unanswered = self._unanswered, what[0]
            if unanswered and not self._is_question(unanswered):
                self._do(self._reaction(unanswered))
            if what[0] in self._until and self.said.count(what[0]) == self._until[1]:
                raise Paused

    def seat_in(self, text):
        number = re.search(r"\d+|[一二三四五六七八九十]+(?=号)", text)[0]
        return self.room.script.phrases.read(number).seat

    @property
    def said(self):
        return [entry[2] for entry in self.heard if entry[1] == "say"]

    @property
    def text(self):
        return "\n".join(entry[3] for entry in self.heard if entry[1] == "say")

    def time_of(self, line, nth=1):
        return [entry[0] for entry in self.heard if entry[1:3] == ("say", line)][nth - 1]

    @property
    def state(self):
        return self.session.game.state

    # The players

    @staticmethod
    def _is_question(line):
        return line.startswith(("ask.", "read_back.", "menu.list"))

    def _reaction(self, line):
        return queue.popleft() if (queue := self._reactions.get(line)) else None

    def _do(self, reaction):
        if isinstance(reaction, str):
            self.press(reaction, after=THINKING_SECONDS)
        elif callable(reaction):
            reaction()
        elif reaction:
            self.clock.post(reaction, THINKING_SECONDS)

    def _react(self):
        self.session = self.evening.session or self.session
        line, self._unanswered = self._unanswered, None
        if line and (reaction := self._reaction(line)) is not None:
            self._do(reaction)
        elif line and (keys := self._usual_keys(line)) is not None:
            count_off = COUNT_OFF_SECONDS * self.room.players if line == "setup.ready" else 0
            station = self.keys_of(self.holder) if line in CALLS else "keypad"
            self.press(keys + "#", station, after=THINKING_SECONDS + count_off)
        elif line and line not in AROUND_CALLS:
            self._key_in_secret()

    def _key_in_secret(self):
        ask = self.session and self.session.game.ask
        if not (ask and ask.secret):
            return
        answer = self.decide(self.session.game)
        seat = (ask.to or answer.seats or (None,))[0]
        if ask.to and seat in self.devices.with_phone():
            self.clock.post(Tapped(seat, ask.id, str(answer)), self.night_delay)
        else:
            keys = keyed(answer, self.session.game)
            self.press(keys + "#", self.keys_of(seat), after=self.night_delay)

    def decide(self, game):
        """A secret question may be put again, or to each wolf, and gets the same answer."""
        name = game.state.night, game.ask.id, game.ask.to
        if name not in self.decided or not game.state.dark:
            self.decided[name] = self.policy(game)
        return self.decided[name]

    def _see(self, line):
        """Whoever holds a station that goes round answers its prompts."""
        self._show(line)
        session = self.evening.session
        if session.view.dark:
            self.shown_to.append((self.holder, line))
        if line.id == "prompt" and session.view.dark and not session.game.ask:
            game = asked_in_wave(session, self.room.script, self.holder, line.text)
            given = self.in_laps.get(self.holder)
            keys = given.pop(0) if given else keyed(self.decide(game) if game else PASS, game) + "#"
            self.press(keys, after=self.night_delay)

    def _usual_keys(self, line):
        if line.startswith(("read_back.", "claim.", "ask.confirm", "hearing.too_soon")):
            return "1"
        if line in CALLS:
            return str(self.holder)
        if line in ("setup.ready", "list.more", "vote.own_stations", "command.paused"):
            return ""
        if line in ("setup.after", "setup.resume", "setup.together", "setup.offer_phones"):
            return "0"
        if line.startswith("ask.") or line in ("vote.result", "speech.go_on"):
            answer = self.policy(self.session.game)
            if answer.word in ("explode", "duel", "withdraw"):
                self.on("menu.list", f"{GAME_MENU.index(answer.word) + 1}#")
                self.on("menu.which_seat", f"{answer.seat or self.session.game.ask.to[0]}#")
                return "*"
            return keyed(PASS if line == "vote.result" and not answer.seats else answer)
        return None
