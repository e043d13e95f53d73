"""A demonstration: the real moderator on a simulated clock, with players who answer aloud."""

import sys
from typing import NamedTuple

from narrator.bots.player import Bot
from narrator.bots.simulated_players import SimulatedTable
from narrator.game.cues import DONE, YES, Answer, Ask, AskKind, Say, say
from narrator.game.engine import Game
from narrator.game.story import story
from narrator.script.lines import PublicLine
from narrator.script.names import Names, split_names
from narrator.script.wording import Script
from narrator.settings.dealer import cards_for, players_for
from narrator.settings.layers import changed
from narrator.settings.schema import Config
from narrator.table.ports import Sound

PAUSE_SECONDS = 1.0  # This stands for the time that a player would take at night.

# With this deck and `_short_game`, one night and one day show a check, a shot and a vote.
_SHORT_DECK = ("werewolf", "werewolf", "seer", "hunter", "villager", "villager")
_PLAIN_TABLE = {"blind": False, "station": "centre", "night": "called", "timers": True}
# A listener has no keys to be told about, and no manners to be reminded of.
_SKIPPED_LINES = ("hint.", "station.", "turn.", "opening.rules", "death.silence", "death.no_last")
_SKIPPED_IF_SHORT = ("deal.box", "discussion.", "status.day", "end.role", "exile.vote.opens")


class PlayerLine(NamedTuple):
    speaker: str
    line: PublicLine
    answer: Answer  # The moderator takes it to mean this.


Moment = PublicLine | PlayerLine | Sound | float


def moments(config: Config, script: Script) -> list[Moment]:
    """A short game, or a whole one and its story if the settings choose the cards."""
    if is_short := not cards_for(config):
        house = {"sheriff": False} | config.house
        config = changed(config, roles=_SHORT_DECK, players=len(_SHORT_DECK), house=house)
    names = Names.read(config.names or split_names(script.term("demo.names")))
    names = names.for_players(players_for(config))
    table = _DemoTable(changed(config, names=names.entries, **_PLAIN_TABLE), is_short)
    return [script.public("demo.intro", {}), *table.moments(), script.public("demo.outro", {})]


class _DemoTable(SimulatedTable):
    def __init__(self, config: Config, is_short: bool) -> None:
        super().__init__(config, self._decide, lambda _: PAUSE_SECONDS)
        self._bot, self._is_short = Bot(self._setup.seed), is_short
        self._moments: list[Moment] = []
        self._speaker, self._speeches = 1, 0

    def moments(self) -> list[Moment]:
        game = self.play(nights=sys.maxsize)._session.game
        return [*self._moments, *([] if self._is_short else map(self._script.line, story(game)))]

    def _decide(self, game: Game) -> Answer:
        return (self._is_short and _short_game(game)) or self._bot.answer(game)

    def _hear(self, line: PublicLine) -> None:
        super()._hear(line)
        if not line.id.startswith(_SKIPPED_LINES + (_SKIPPED_IF_SHORT if self._is_short else ())):
            is_after_turn = line.id.endswith(".sleep")
            self._moments += [PAUSE_SECONDS, line] if is_after_turn else [line]

    def _hear_sound(self, sound: Sound) -> None:
        if sound in ("night", "dawn", "listening"):
            self._moments.append(sound)

    def _public_answer(self, line: str) -> Answer | None:
        if not (answer := super()._public_answer(line)) or not (ask := self._session.game.ask):
            return answer
        if ask.kind is AskKind.SPEECH:
            self._speeches += 1
        if self._speeches == 2 and line == "ask.speech":  # The second speaker asks something first.
            answer = Answer("status")
        if line == "vote.result":  # Somebody else than the loser reports it.
            self._speaker = next(s for s in self._session.view.alive if s not in answer.seats)
        elif ask.to and not line.startswith("read_back."):
            self._speaker = ask.to[0]
        words = self._script.line(self._sentence(line, ask, answer), self._speeches)
        self._moments.append(PlayerLine(self._script.player(self._speaker), words, answer))
        return answer

    def _sentence(self, line: str, ask: Ask, answer: Answer) -> Say:
        game, others = self._session.game, [s for s in ask.seats if s not in answer.seats]
        if answer == Answer("status"):
            return say("demo.says.who_is_alive")
        if answer == YES:
            return say("demo.says.yes")
        if answer == DONE and ask.kind is AskKind.LAST_WORDS:
            return say("demo.says.last_words")
        if answer == DONE and ask.kind is AskKind.SPEECH:
            return _speech(game, self._speaker)
        if not answer.seats:
            return say("demo.says.word", word=self._script.term(f"button.{answer.word}"))
        if line == "vote.result":
            return say("demo.says.result", seat=answer.seat)
        if ask.id == "death.shoot" and others:
            return say("demo.says.shot", seat=others[0], target=answer.seat)
        return say("demo.says.seats", seats=answer.seats)


def _short_game(game: Game) -> Answer | None:
    """The wolves kill the Hunter, who shoots one. The Seer has found the other."""
    ask, state = game.ask, game.state
    assert ask
    wolves = state.living(state.holders("werewolf"))
    seats = {
        "wolves.kill": state.living(state.holders("hunter")),
        "seer.check": wolves[-1:],
        "death.shoot": wolves[:1],
        "exile.vote": wolves[-1:],
    }.get(ask.id)
    return Answer(seats=seats) if seats else None


def _speech(game: Game, seat: int) -> Say:
    """The Seer tells what she has found, and whoever she has found turns on her."""
    state = game.state
    for told in reversed(state.secrets):
        if told.id == "seer.result" and told.value == "wolf" and told.about in state.alive:
            if seat in told.to:
                return say("demo.says.seer", seat=told.about)
            if seat == told.about and state.living(told.to):
                return say("demo.says.denial", seat=told.to[0])
    return say("demo.says.suspicion", seat=state.draw(f"suspect {seat}", state.others(seat)))
