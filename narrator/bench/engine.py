"""How fast the rules run, and how soon the command starts.

All times are processor time, so other work on the machine disturbs them little.
"""

import os
import subprocess
import sys
import tempfile
import time
from dataclasses import dataclass
from statistics import median

from narrator.bots.player import Bot, play_out
from narrator.game.cues import PASS
from narrator.game.dealing import deal_out
from narrator.game.engine import Game, Setup
from narrator.game.rules import MOST_PLAYERS, RULE_SETS, Rules
from narrator.roles import REGISTRY
from narrator.roles.boards import BOARDS, default_cards, with_villagers

LONG_GAME_NIGHTS = 40
STARTS = {
    "imports": ("-c", "import click, pydantic"),
    "model": ("-c", "import click, pydantic\nclass One(pydantic.BaseModel): field: int"),
    "help": ("-m", "narrator", "--help"),
    "play": ("-m", "narrator", "play", "--json", "--players", "9"),
}


@dataclass(frozen=True)
class EngineFigures:
    # These are twelve-player games over every board and rule set, including the bots' time.
    games_per_second: float
    # This is the time for one answer in the first tenth of a long game of 40 players.
    early_answer_microseconds: float
    late_answer_microseconds: float  # This is the same in the last tenth, with all 40 still alive.
    # This is the time to start Python and import only click and pydantic.
    import_milliseconds: float
    # This also defines one model, which makes pydantic load the rest of itself.
    one_model_milliseconds: float
    help_milliseconds: float
    # This is the time that `play --json` takes to reach its first question.
    play_milliseconds: float


def measure_engine(games: int = 500, repeats: int = 5) -> EngineFigures:
    early, late = zip(*map(_answer_seconds, range(repeats)), strict=True)
    return EngineFigures(
        games_per_second(games),
        median(early) * 1e6,
        median(late) * 1e6,
        *(seconds * 1e3 for seconds in _start_seconds(repeats)),
    )


def games_per_second(games: int) -> float:
    decks = [with_villagers(board.specials, 12) for board in BOARDS.values() if 12 in board.sizes]
    rule_sets = list(RULE_SETS.values())
    start = time.process_time()
    for seed in range(games):
        rules = rule_sets[seed // len(decks) % len(rule_sets)]
        seated, spare = deal_out(REGISTRY.roles, decks[seed % len(decks)], rules, seed)
        play_out(Setup(seated, rules, seed, spare=spare))
    return games / (time.process_time() - start)


def _answer_seconds(seed: int) -> tuple[float, float]:
    """Return the mean time for an answer early in a long game, and late in it.

    Nobody is killed, so that a shrinking table cannot hide the cost of a growing history.
    """
    game, bot = Game(REGISTRY, Setup(default_cards(MOST_PLAYERS), Rules(), seed)), Bot(seed)
    times: list[float] = []
    while game.state.night <= LONG_GAME_NIGHTS:
        ask = game.ask
        deadly = ask and ask.id in ("wolves.kill", "witch.poison", "exile.vote")
        answer = PASS if deadly else ask and bot.answer(game)
        start = time.process_time()
        if answer:
            game.answer(answer)
        while not game.ask:
            game.next()
        times.append(time.process_time() - start)
    tenth = len(times) // 10
    return sum(times[1 : tenth + 1]) / tenth, sum(times[-tenth:]) / tenth


def _start_seconds(repeats: int) -> list[float]:
    """Return the median time of each of `STARTS`, after one round to fill a bytecode cache."""
    with tempfile.TemporaryDirectory() as folder:
        # narrator turns pydantic's plugins off for itself, and the baseline must not inherit that.
        ignored = ("NARRATOR_", "PYDANTIC_", "PYTHONDONTWRITEBYTECODE")
        env = {name: value for name, value in os.environ.items() if not name.startswith(ignored)}
        env |= {"NARRATOR_HOME": folder, "PYTHONPYCACHEPREFIX": folder}
        rounds = [[_run(start, env) for start in STARTS.values()] for _ in range(repeats + 1)]
    return [median(times) for times in zip(*rounds[1:], strict=True)]


def _run(arguments: tuple[str, ...], env: dict[str, str]) -> float:
    before = _children_seconds()
    quiet = subprocess.DEVNULL
    subprocess.run([sys.executable, *arguments], stdin=quiet, stdout=quiet, env=env, check=True)
    return _children_seconds() - before


def _children_seconds() -> float:
    if sys.platform == "win32":
        # Windows does not report children's processor time, so elapsed time is used.
        return time.perf_counter()
    import resource

    usage = resource.getrusage(resource.RUSAGE_CHILDREN)
    return usage.ru_utime + usage.ru_stime
