"""How long a table waits, on a simulated clock, and what a brisk turn's length gives away."""

from bisect import bisect_right
from collections import defaultdict
from collections.abc import Callable, Iterable, Sequence
from itertools import pairwise
from random import Random

from narrator.bench.context import BenchContext
from narrator.bench.figures import Figure, Measurements, Target
from narrator.bots.player import Bot
from narrator.bots.simulated_devices import speaking_seconds
from narrator.bots.simulated_players import SimulatedTable
from narrator.game.cues import PASS, Answer
from narrator.game.engine import Game
from narrator.game.night_preview import stand_in
from narrator.roles.boards import BOARDS
from narrator.script.scenes import SCENES
from narrator.settings.layers import changed
from narrator.settings.schema import Config

THINKING_SECONDS = 1.5
_CANDIDATES = 3
# A seat is quick or slow all through a game. Its usual time is drawn from one of these ranges, and
# each answer varies about that by a log-normal factor.
_QUICK_SECONDS, _SLOW_SECONDS, _SLOW_SHARE, _VARIATION = (1.5, 4), (6, 16), 0.3, 0.4
_DECOY_NIGHTS = 5
_FEWEST_TURNS_A_GAME = 0.2  # A question with fewer decoys or live turns than this is too noisy.
_DURING_A_TURN = ("turn.nudge", "turn.warning")


def pace(bench: BenchContext) -> Measurements:
    with bench.progress("nights", 1) as tick:
        yield from night_figures()
        words, answers = first_day()
        tick()
    yield Figure("day 1, the moderator's words", "", words, None, Target(190))
    yield Figure("day 1, answers", "", answers, None, Target(19))
    games = bench.sizes.decoy_games
    with bench.progress("decoys", 2 * games) as tick:
        brisk, quick = (decoys_told_apart(style, games, tick) for style in ("brisk", "quick"))
    if brisk:
        worst = max(brisk, key=brisk.__getitem__)
        yield Figure("a decoy told by its length", "%", brisk[worst], quick.get(worst), Target(55))
        yield f"the best threshold over {games} games, for `{worst}`, beside quick turns"
    yield f"simulated players who think for {THINKING_SECONDS} s; a night's baseline is fixed turns"


def night_figures() -> Iterable[Figure]:
    tables: tuple[tuple[str, int, dict[str, object], int], ...] = (
        ("nine, a later night", 2, {"players": 9}, 55),
        ("nine, the first night", 1, {"players": 9}, 85),
        ("nine, blind", 2, {"players": 9, "blind": True}, 80),
        ("nine, passed round", 2, {"players": 9, "station": "round"}, 195),
        ("twenty, passed round", 2, {"players": 20, "station": "round"}, 480),
    )
    for name, night, settings, most in tables:
        ours = night_seconds(night, **settings)
        fixed = night_seconds(night, **settings, night_turns="fixed")
        yield Figure(name, "s", ours, fixed, Target(most))
    boards = [{"board": board.id, "players": 12} for board in BOARDS.values() if 12 in board.sizes]
    together = max(
        night_seconds(2, **board, rules=rules, night="together")
        for board in boards
        for rules in ("classic", "extended")
    )
    called = max(night_seconds(2, **board, night_turns="fixed") for board in boards)
    yield Figure("twelve on phones, the slowest board", "s", together, called, Target(60))


def night_seconds(number: int, **settings: object) -> float:
    """From the first word of the night to the first word of dawn."""
    said = _steady_table(**settings).play(number).said
    dusks = [at for at, line in said if line.id in ("night.first", "night.later", "together.first")]
    return said[-1].at - dusks[number - 1]


def first_day(**settings: object) -> tuple[int, int]:
    """The words and answers from dawn up to nightfall, with one death, an election and an exile.

    The story's scenes are not counted.
    """
    table = _steady_table(players=9, **settings).play(2)
    ids = [line.id for _, line in table.said]
    day = table.said[ids.index("dawn.wake") : ids.index("night.later")]
    words = sum(len(line.text.split()) for _, line in day if line.id not in SCENES.values())
    return words, len(table.answered)


def _steady_table(**settings: object) -> SimulatedTable:
    config = changed(Config(), seed=1, **settings)
    together = config.night == "together"
    return SimulatedTable(config, _steady_answer, lambda _: THINKING_SECONDS, with_phones=together)


def _steady_answer(game: Game) -> Answer:
    """Only villagers die, and the Witch keeps both potions, so every turn of night 2 is live."""
    ask, roles = game.ask, game.state.roles
    assert ask
    villagers = tuple(seat for seat in ask.seats if roles[seat].id == game.registry.filler)
    others = tuple(seat for seat in ask.seats if seat not in villagers)
    match ask.id:
        case "wolves.kill" | "exile.vote":
            return Answer(seats=villagers[-1:])
        case "sheriff.candidates":
            return Answer(seats=others[:_CANDIDATES])
        case "sheriff.vote" | "seer.check":
            return Answer(seats=others[:1])
    return PASS if "pass" in ask.words else stand_in(ask)


def decoys_told_apart(style: str, games: int, tick: Callable[[], object]) -> dict[str, float]:
    """By question, how often in 100 the best threshold on a turn's length says which kind it is.

    Half of the games hide the roles of the dead, so that a dead role's turns are decoys too.
    """
    lengths: dict[str, tuple[list[float], list[float]]] = defaultdict(lambda: ([], []))
    for seed in range(games):
        rules = ("classic", "extended")[seed % 2]
        settings = {"players": 9 + seed // 2 % 4, "rules": rules, "night_turns": style}
        config = changed(Config(), seed=seed, verbosity="brief", sheriff=False, **settings)
        table = SimulatedTable(config, Bot(seed).answer, _mixed_speeds(seed)).play(_DECOY_NIGHTS)
        for question, is_live, seconds in _turn_lengths(table):
            lengths[question][is_live].append(seconds)
        tick()
    return {
        question: best_threshold(decoys, live)
        for question, (decoys, live) in lengths.items()
        if min(len(decoys), len(live)) >= games * _FEWEST_TURNS_A_GAME
    }


def _mixed_speeds(seed: int) -> Callable[[int], float]:
    random = Random(seed)
    usual: dict[int, float] = defaultdict(
        lambda: random.uniform(
            *(_SLOW_SECONDS if random.random() < _SLOW_SHARE else _QUICK_SECONDS)
        )
    )
    return lambda seat: usual[seat] * random.lognormvariate(0, _VARIATION)


def _turn_lengths(table: SimulatedTable) -> Iterable[tuple[str, bool, float]]:
    """Each is the silence from the end of a night question to the next call."""
    said = [each for each in table.said if each.line.id not in _DURING_A_TURN]
    is_awake = False
    for (at, line), (until, _) in pairwise(said):
        if line.id.endswith((".wake", ".sleep")):
            is_awake = line.id.endswith(".wake") and line.id != "dawn.wake"
        elif is_awake:
            is_live = any(at < prompted <= until for prompted in table.prompted)
            yield line.id, is_live, round(until - at - speaking_seconds(line.text), 3)


def best_threshold(first: Sequence[float], second: Sequence[float]) -> float:
    """Both kinds count equally, so 50 is a guess and 100 is certainty."""
    first, second = sorted(first), sorted(second)
    gaps = (
        abs(bisect_right(first, value) / len(first) - bisect_right(second, value) / len(second))
        for value in {*first, *second}
    )
    return 50 + 50 * max(gaps)
