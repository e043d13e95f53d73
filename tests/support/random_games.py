"""Random deals, rules and answers, and what must hold of every game that they make.

`python -m tests.support.random_games COUNT [FIRST_SEED]` checks as many as you like.
"""

import json
import sys
from collections import Counter
from copy import copy
from dataclasses import fields
from functools import cache
from pathlib import Path
from random import Random

from narrator.bots.player import Bot
from narrator.common.errors import UserError
from narrator.game.answers import Refused
from narrator.game.causes import ids_of
from narrator.game.cues import (
    Answer,
    Ask,
    AskKind,
    Happened,
    News,
    Phase,
    PrivateWindow,
    Say,
    Whisper,
    WindowClosed,
)
from narrator.game.dealing import deal_out
from narrator.game.engine import Game, Setup
from narrator.game.rules import FEWEST_PLAYERS, MOST_PLAYERS, RULE_SETS, SETTINGS
from narrator.game.story import story
from narrator.game.view import public_view, status
from narrator.roles import CODED_ROLES, registry_for, registry_with
from narrator.roles.boards import check_cards, seats_for
from narrator.saving import records
from narrator.script import narration
from tests.support.acts import last_act
from tests.support.twins import check_twins, steered_twins
from tests.support.written_roles import random_definitions, scripts_with

SIZES = range(FEWEST_PLAYERS, MOST_PLAYERS + 1)
FILLERS = ("werewolf", "villager")
MOST_ANSWERS = 20_000
LAST_ACTS = ("scapegoat.ban", "last_words", "death.shoot", "death.bomb", "sheriff.badge")
WORDS = ("", "", "pass", "yes", "no", "done", "gun", "explode", "duel", "clockwise", "tie")

_worded = set()


def random_setup(seed, house=None, with_hosts_roles=False):
    """One game in seven takes each size in turn. The rest are small, so that roles collide."""
    random = Random(seed)
    size = SIZES[seed // 7 % len(SIZES)] if seed % 7 == 0 else random.randint(FEWEST_PLAYERS, 12)
    rules = random.choice(list(RULE_SETS.values()))
    changes = random.sample(list(SETTINGS), random.choice((0, 3, len(SETTINGS))))
    rules = rules.changed({key: random.choice(SETTINGS[key]) for key in changes} | (house or {}))
    # Neighbouring seeds share their written roles, since wording a new set is slow.
    written = random_definitions(Random(seed // 50)) if with_hosts_roles else ()
    roles = registry_with(written).roles
    while True:
        cards = random_cards(random, size, roles)
        try:
            check_cards(cards, rules, roles)
        except UserError:
            continue
        if seats_for(cards, roles) == size and (not written or {*cards} - CODED_ROLES.keys()):
            seated, spare = deal_out(roles, cards, rules, seed)
            return Setup(seated, rules, seed, random.random() < 0.1, spare, written)


def random_cards(random, size, roles):
    specials = [role for role in roles if role not in FILLERS]
    cards = random.sample(specials, max(random.randint(0, size) for _ in range(2)))
    for role in map(roles.get, tuple(cards)):
        cards += [role.partner] if role.partner not in ("", *cards) else []
        fewest, most = role.copies or (1, 2 if role.many and random.random() < 0.3 else 1)
        cards += [role.id] * (random.randint(fewest, most) - 1)
    missing = max(size - seats_for(tuple(cards), roles), 0)
    return (*cards, *random.choices(FILLERS, (1, 3), k=missing))


@cache
def _check_whispered(definitions, secret, value, about):
    for script in scripts_with(definitions):
        assert script.secret(Whisper(secret, (), value, about)).text


def check_said(cue, night=0, definitions=()):
    """A line is worded in every language, once for each wording and each shape of its details."""
    shape = definitions, cue.id, night % 6, *map(_shape, cue.details.values())
    if shape not in _worded:
        assert all(script.line(cue, night).text for script in scripts_with(definitions))
        _worded.add(shape)


def _shape(detail):
    return len(detail) if type(detail) is tuple else detail


def winners(state):
    """The rule book's wins, worked out apart from the engine's."""
    alive = set(state.alive)
    if not alive and state.rules.everyone_dead == "draw":
        return "nobody"
    wolves = {s for s in alive if state.roles[s].side == "wolf" or s in state.turned}
    lovers = set(bind.landed) if (bind := last_act(state, "bind")) else set()
    side = _winning_side(state, wolves, alive - wolves)
    if lovers & wolves and lovers & (alive - wolves):
        if not alive - lovers - {state.seat_of("cupid")}:
            return "lovers"
        side = None
    if state.seat_of("white_werewolf") in alive:
        if len(alive) == 1:
            return "white_werewolf"
        side = None
    if side:
        return "cursed_fox" if state.seat_of("cursed_fox") in (*alive, *state.last_batch) else side
    charmed = {seat for act in state.acts if act.action.id == "pipe" for seat in act.landed}
    piper = state.seat_of("pied_piper")
    return "pied_piper" if piper in alive and not alive - charmed - {piper} else None


def _winning_side(state, wolves, others):
    groups = {"god": set(), "villager": set(), "wolf": set(), "third": set()}
    for seat, role in state.roles.items():
        groups[state.rules.idiot_side if role.id == "idiot" else role.side].add(seat)
    wiped_out = any(groups[side] and not groups[side] & others for side in ("god", "villager"))
    moon = state.seat_of("blood_moon")
    lingered = "last_night" in ids_of(state.causes.get(moon, ()))
    counted = len(wolves) or (lingered and state.died_in[moon] == state.night)
    won = {"parity": counted >= max(len(others), 1), "side": wiped_out or not others}
    return "wolves" if won.get(state.rules.win, not others) else None if wolves else "good"


def has_won_outright(state):
    """These wins come of one event, and do not follow from who is alive."""
    quiet_rounds = state.night - max(state.died_in.values(), default=0)
    return {
        "bomb_man": not state.alive,
        "tanner": state.exile and state.roles[state.exile.seat].id == "tanner",
        "nobody": 0 < state.rules.draw_after <= quiet_rounds,
    }.get(state.winner)


def snapshot(game):
    state = game.state
    facts = {field.name: copy(getattr(state, field.name)) for field in fields(state)}
    facts["registry"] = state.registry  # It never changes, and a copy of it would not be equal.
    return game.ask, list(game.answers), len(game.history), facts


def to_next_ask(game):
    while game.next() is not None and not game.ask:
        pass
    return game


def resumed(game):
    """The game as it comes back from the text of a journal."""
    written = [records.opening_record(game.setup)]
    for finished in (*game.history, None):
        answers = finished.answers if finished else game.answers
        written += [records.answer_record(place, *given) for place, given in enumerate(answers)]
        written += [records.step_record(finished)] if finished else []
    return to_next_ask(records.saved_from(Path("game"), json.loads(json.dumps(written))).game())


class Referee:
    """Plays one game with unruly players, and checks each cue as it comes."""

    def __init__(self, seed, interruptions, with_hosts_roles=False):
        setup = random_setup(seed, with_hosts_roles=with_hosts_roles)
        self.game, self.bot = Game(registry_for(setup), setup), Bot(seed)
        self.random = Random(f"answers {seed}")
        self.interruptions = interruptions  # the chance of a resume, and of an undo, at a question
        self.unruly = self.random.choice((0, 0.02, 0.1))
        self.seen, self.dead, self.in_window = Counter(), [], False

    def play(self):
        while (cue := self.game.next()) is not None:
            self.check(cue, self.game.state)
            if type(cue) is Ask:
                self.seen["answers"] += 1
                assert self.seen["answers"] < MOST_ANSWERS, "the game does not end"
                self.interrupt()
                self.game.answer(self.choose(cue))
        state = self.game.state
        assert self.seen[f"won by {state.winner}"] == 1
        assert sorted(self.dead) == sorted(state.causes)
        assert state.winner == winners(state) or has_won_outright(state)
        for line in (*story(self.game), *status(public_view(self.game))):
            self.check_said(line)
        return self.seen

    def check(self, cue, state):
        match cue:
            case Say():
                assert not self.in_window, "the room hears something of a private turn"
                assert cue.phase is Phase.NIGHT or not state.dark
                self.seen[cue.id] += 1
                self.check_said(cue)
            case Ask():
                self.check_ask(cue, state)
            case Happened():
                self.check_event(cue, state)
            case PrivateWindow() | WindowClosed():
                assert self.in_window == (type(cue) is WindowClosed)
                self.in_window = not self.in_window
                self.may_draw_lot = self.in_window and cue.must
            case Whisper() if state.winner:
                self.check_whispered(cue)
            case Whisper() | News():
                assert self.in_window == (type(cue) is Whisper)
                for whisper in getattr(cue, "whispers", (cue,)):
                    assert whisper.to and state.living(whisper.to) == whisper.to
                    self.check_whispered(whisper)

    def check_said(self, cue):
        check_said(cue, self.game.state.night, self.game.setup.definitions)

    def check_whispered(self, whisper):
        _check_whispered(self.game.setup.definitions, whisper.id, whisper.value, whisper.about)

    def check_ask(self, ask, state):
        assert ask.secret == self.in_window and (ask.secret or not state.dark)
        # A borrowed skill may always be passed, and a choice of cards sometimes.
        if ask.secret and not ask.cards:
            assert self.may_draw_lot == (not ask.words), "`must` is declared wrongly"
        assert ask.words or len(ask.seats) >= ask.fewest, "no legal answer"
        assert state.causes.keys().isdisjoint(ask.seats), "a dead player is on offer"
        if ask.id not in LAST_ACTS:
            assert state.causes.keys().isdisjoint(ask.to), "a dead player acts"
        elif ask.id == "sheriff.badge":
            assert ask.to == (state.sheriff,) and not winners(state)
        else:
            seat = ask.to[0]
            assert state.died_in.get(seat, state.night) == state.night, "he died on another day"
            assert {"discipline", "left", "bomb"}.isdisjoint(ids_of(state.causes.get(seat, ())))
        assert (ask.kind is AskKind.BALLOT) == ask.id.endswith((".vote", ".revote", ".runoff"))
        if ask.kind is AskKind.BALLOT:
            assert ask.to[0] not in state.voteless
        if not ask.secret:
            self.check_said(narration.question(ask))

    def check_event(self, event, state):
        if event.id == "died":
            self.dead.append(event.details["seat"])
        elif event.id == "end":
            assert state.doomed is None, "the night's dead were never named"
            self.seen[f"won by {event.details['winner']}"] += 1
        elif event.id == "night":
            assert not winners(state), "night falls on a game that is over"
            assert not state.wounded and state.doomed is None
            assert state.sheriff in (None, *set(state.alive) - state.voteless)
            if lovers := last_act(state, "bind"):
                assert len(state.living(lovers.landed)) != 1, "a lover lives on alone"

    def interrupt(self):
        """Play goes on with the resumed or undone game, so a hidden flaw would show later too."""
        if self.random.random() < self.interruptions:
            before, self.game = self.game, resumed(self.game)
            assert snapshot(self.game) == snapshot(before), "a resume changed the game"
            assert repr(self.game.state.secrets) == repr(before.state.secrets)
            self.seen["resumes"] += 1
        if self.random.random() < self.interruptions:
            game, before = self.game, snapshot(self.game)
            history, answers = list(game.history), list(game.answers)
            game.answer(self.choose(game.ask))
            if to_next_ask(game).state.undoable:
                assert game.state.alive == before[3]["alive"], "undo would cross a death"
                assert game.state.secrets == before[3]["secrets"], "undo would cross a secret"
                game.undo()
                self.seen["undos"] += 1
            else:
                self.game = Game(game.registry, game.setup, history, answers)
            assert snapshot(to_next_ask(self.game)) == before, "an undo changed the game"

    def choose(self, ask):
        random = self.random
        if ask.id == "deal.seats" and random.random() < 0.93:
            return self.bot.answer(self.game)
        if random.random() < self.unruly and (answer := self.misbehave(ask)):
            return answer
        if random.random() < (0.97 if ask.kind is AskKind.OBJECTION else 0.5):
            return self.bot.answer(self.game)
        if ask.words and (not ask.seats or random.random() < 0.15):
            return Answer(random.choice(ask.words))
        seats = random.sample(ask.seats, random.randint(ask.fewest, ask.most))
        return Answer(random.choice(ask.gifts or ("",)), tuple(seats))

    def misbehave(self, ask):
        """A claim, an order, a show of hands or nonsense; None if it is refused."""
        random, state = self.random, self.game.state
        word = random.choice((*ask.claims * 4, "warn", "warn", "remove", "hands"))
        if random.random() < 0.3:
            word = random.choice(WORDS)
        among = random.choice((state.alive, ask.to or ask.seats, range(state.players + 2)))
        if word == "warn" and state.warned and random.random() < 0.5:
            among = sorted(state.warned)  # A second warning would otherwise be very rare.
        seats = random.choices(among or state.alive or (1,), k=random.choice((0, 1, 1, 1, 1, 2)))
        try:
            return self.game.fit(Answer(word, tuple(seats)))
        except Refused as refusal:
            self.check_said(refusal.cue)
            return None


def check_game(seed, interruptions=0.005):
    """Counts what the game met with. One game in five has roles that a host wrote."""
    with_hosts_roles = seed % 5 == 4
    try:
        seen = Referee(seed, interruptions, with_hosts_roles).play()
        hidden = {"reveal_roles": False} if seed % 4 else {}
        seen["twin cues"] += check_twins(
            *steered_twins(random_setup(seed, hidden, with_hosts_roles))
        )
    except Exception as error:
        error.add_note(f"in the game of seed {seed}")
        raise
    return seen


if __name__ == "__main__":
    total, first = Counter(), int(next(iter(sys.argv[2:]), 0))
    for number in range(int(sys.argv[1])):
        total.update(check_game(first + number))
        if (number + 1) % 1000 == 0:
            counts = {key: total[key] for key in ("answers", "resumes", "undos", "twin cues")}
            print(f"{number + 1} games passed: {counts}", flush=True)
