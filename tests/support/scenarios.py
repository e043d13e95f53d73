"""Plays a scenario through the JSON moderator, in this process.

A scenario is a `# title`, a `deal SEATS: ROLES` (villagers fill the rest), perhaps
`rules NAME KEY=VALUE...` (where `spare=seer,witch` names the spare cards), and steps parted by `;`
or line ends. Each step waits for its line, but never past a nightfall. Meanwhile every question
gets the idlest answer.

    ASK > ANSWER      answer the next such question; `ASK@3` waits until seat 3 is asked
    ASK ! ANSWER      that answer is refused
    ASK >> 5 1:2      a run of such questions: seat 1 answers 2, and all others 5 (by default, idly)
    ASK order 4 5 6   a run of such questions goes to these seats
    ASK offers 4 pass the next such question has just these choices; a later step may answer it
    ID = VALUE        the next such event or secret has this value; `ID@3` goes to seat 3 alone
    says ID           this line is spoken
    no ID, unsaid ID  no such question, event or secret, or no such line, before the next step
    wakes guard seer  from here until dawn, just these are told to wake, in this order
    night             the next night falls; a scenario starts in the first
    dead 3 5          these are all the deaths that have been announced
"""

import json
import re
from contextlib import closing
from dataclasses import dataclass
from functools import cache

from narrator.protocol import JsonModerator
from narrator.saving.session import Session
from narrator.script.pack import load_script
from narrator.settings.dealer import setup_for
from narrator.settings.layers import from_assignments, load_config

script_in = cache(load_script)


class Wrong(AssertionError):
    """The moderator did not do what the scenario says."""


@dataclass(frozen=True)
class Scenario:
    title: str
    deal: tuple[str, ...]
    rules: str
    house: dict[str, str]
    steps: tuple[str, ...]


def read_scenarios(path):
    for block in re.split(r"^# ", path.read_text("utf-8"), flags=re.MULTILINE)[1:]:
        title, deal, *lines = block.strip().splitlines()
        seats, _, roles = deal.removeprefix("deal ").partition(":")
        cards = (*roles.split(), *["villager"] * (int(seats) - len(roles.split())))
        rules, *house = lines.pop(0).split()[1:] if lines[0].startswith("rules ") else ["classic"]
        steps = tuple(step.strip() for line in lines for step in line.split(";"))
        yield Scenario(title, cards, rules, dict(pair.split("=") for pair in house), steps)


def open_session(deal, rules, house, journal=None):
    settings = {"deal": ",".join(deal), "rules": rules, "seed": 1} | house
    config = load_config(from_assignments(tuple(f"{k}={v}" for k, v in settings.items())))
    return Session.start(setup_for(config), journal, {})


def play(scenario, language="en", watch=None):
    """Returns every line that was printed. Raises `Wrong`. `watch` is given the session first."""
    table = Table(scenario.steps)
    with closing(open_session(scenario.deal, scenario.rules, scenario.house)) as session:
        if watch:
            watch(session)
        JsonModerator(session, script_in(language), table, table).run()
    if table.step:
        raise Wrong(f"the game ended before `{table.step}`")
    return table.lines


def idlest(ask):
    """Of those who cannot pass, Cupid and the Piper name the last two seats."""
    choices = ask["choices"]
    if ask["id"] in ("cupid.lovers", "pied_piper.charm"):
        return " ".join(map(str, choices[-2:]))
    idle = ("done", "pass", "no", "villager", "werewolf")
    return next((word for word in idle if word in choices), choices[0])


def value_of(line):
    value = line["value"] if line["type"] == "secret" else list(line.values())[2]
    if isinstance(value, list):
        return " ".join(map(str, value)) or "none"
    return str(value).lower()


def is_named(line, name):
    name, _, seats = name.partition("@")
    return line.get("id") == name and seats in ("", ",".join(map(str, line.get("to", ()))))


class Table:
    """Stands in for the moderator's standard input and output."""

    def __init__(self, steps):
        self.lines, self.step, self.reply = [], "", None
        self._banned, self._unread = [], None
        self._reader = self._follow(steps)
        next(self._reader)

    def write(self, raw):
        self.lines.append(line := json.loads(raw))
        if self.step:
            self.reply = idlest(line) if line["type"] == "ask" else None
            self._reader.send(line)

    def flush(self):
        pass

    def readline(self, _):
        reply, self.reply = self.reply, None
        return b"" if reply is None else f"{reply}\n".encode()

    def _follow(self, steps):
        for self.step in steps:
            yield from self._take(*self.step.split())
        assert not self._banned, "`no` and `unsaid` need a step after them"
        self.step = ""
        yield

    def _take(self, first, second="", *rest):
        given = " ".join(rest)
        if first in ("no", "unsaid"):
            self._banned.append((second, first == "unsaid"))
        elif first == "night":
            yield from self._wait("night", "event")
        elif first == "says":
            yield from self._wait(second, "say")
        elif first == "wakes":
            start = len(self.lines)
            yield from self._wait("dawn.wake", "say")
            said = [line.get("id", "") for line in self.lines[start:-1]]
            woken = [name.removesuffix(".wake") for name in said if name.endswith(".wake")]
            self._compare(" ".join(woken), " ".join((second, *rest)))
        elif first == "dead":
            dead = sorted(line["seat"] for line in self.lines if line.get("id") == "died")
            self._compare(" ".join(map(str, dead)) or "none", " ".join((second, *rest)))
        elif second == "=":
            self._compare(value_of((yield from self._wait(first, "event", "secret"))), given)
        elif second in (">", "!"):
            yield from self._wait(first, "ask")
            self.reply = given
            line = yield
            self._compare(line["type"] == "refused", second == "!")
            self._unread = line if second == ">" else None
        elif second == "offers":
            self._unread = yield from self._wait(first, "ask")
            self._compare(" ".join(map(str, self._unread["choices"])), given)
        elif second == "order":
            self._compare(" ".join((yield from self._run_of(first, {}))), given)
        else:
            assert second == ">>", self.step
            yield from self._run_of(first, dict(pair.rpartition(":")[::2] for pair in rest))

    def _wait(self, name, *kinds):
        while True:
            line, self._unread = self._unread or (yield), None
            if line.get("id") == "night" and line["number"] == 1:
                continue
            if line["type"] in kinds and is_named(line, name):
                self._banned = []
                return line
            if line["type"] == "refused":
                raise Wrong(f"an idle answer was refused before `{self.step}`")
            for banned, spoken in self._banned:
                if is_named(line, banned) and spoken == (line["type"] == "say"):
                    raise Wrong(f"{banned} came before `{self.step}`")
            if line.get("id") == "night":
                raise Wrong(f"night fell before `{self.step}`")

    def _run_of(self, name, answers):
        asked, line = [], (yield from self._wait(name, "ask"))
        while line.get("id") in (name, f"ask.{name}"):
            if line["type"] == "ask":
                asked.append(seat := str(line["to"][0]))
                self.reply = answers.get(seat, answers.get("", self.reply))
            line = yield
        self._compare(line["type"] == "refused", False)
        self._unread = line
        return asked

    def _compare(self, found, wanted):
        if found != wanted:
            raise Wrong(f"`{self.step}` found {found}, after {self.lines[-1]}")
