"""Looking ahead through a night, so that its questions can be asked out of order.

The game itself always runs in order. Answers that come early are held, and it takes each when it
gets to that question. So a night in waves cannot be ruled differently from a called one.
"""

from collections import defaultdict
from collections.abc import Mapping
from typing import NamedTuple

from narrator.game.answers import Refused
from narrator.game.cues import Answer, Ask, Cue, News, Phase, PrivateWindow, Say, Whisper
from narrator.game.engine import FinishedStep, Game
from narrator.game.facts import Told
from narrator.game.own_record import steps_so_far
from narrator.game.role import Role
from narrator.game.waves import Slot, waves_tonight

HeldAnswers = Mapping[str, str]


def held_name(ask: Ask) -> str:
    """The name under which a question's answer is held for the night. Journals save it."""
    return " ".join(map(str, (ask.id, *ask.to)))


def held_answer(game: Game, held: HeldAnswers, ask: Ask) -> Answer | None:
    """One that the rules would refuse counts as none, and so is asked for again."""
    if not ask.secret or (text := held.get(held_name(ask))) is None:
        return None
    try:
        return game.fit(Answer.of(text), ask)
    except Refused:
        return None


def stand_in(ask: Ask) -> Answer:
    """Any answer that the rules take."""
    return Answer(ask.words[-1]) if ask.words else Answer(seats=ask.seats[: ask.fewest])


def is_dawn(cue: Cue) -> bool:
    return isinstance(cue, Say) and cue.phase is Phase.DAWN


def steps_after_waves(game: Game, held: HeldAnswers, waves_done: int) -> list[FinishedStep]:
    """The steps so far, and the turns that tonight's first waves have played ahead of the game."""
    steps = steps_so_far(game)
    if not waves_done:
        return steps
    waves, copy = waves_tonight(game), game.copy()
    played = {turn.id for wave in waves[:waves_done] for turn in wave.turns}
    untold = {turn.news.secret.id for wave in waves[waves_done:] for turn in wave.news if turn.news}
    untold -= {fact.whisper.id for fact in game.state.step_facts if isinstance(fact, Told)}
    while (cue := copy.next()) is not None and not is_dawn(cue):
        if isinstance(cue, Ask):
            copy.answer(held_answer(copy, held, cue) or stand_in(cue))
    ahead = [
        finished._replace(
            facts=[
                f for f in finished.facts if not (isinstance(f, Told) and f.whisper.id in untold)
            ]
        )
        for finished in copy.history[len(game.history) :]
        if finished.step.word in played
    ]
    is_open_step_played = game.open_step and game.open_step.word in played
    return [*(game.history if is_open_step_played else steps), *ahead]


class SeatsPart(NamedTuple):
    """What one player gets in one slot of a wave."""

    window: PrivateWindow | None
    whispers: list[Whisper]
    ask: Ask | None  # It is None if he is not awake, has no choice to make, or has made it.


class NightPreview:
    """The rest of tonight, as far as the held answers decide it.

    It is true only for a wave whose earlier waves have all been answered.
    """

    def __init__(self, game: Game, held: HeldAnswers) -> None:
        self.asks: dict[str, Ask] = {}  # These are still open, by the id of their window.
        self.windows: set[str] = set()
        self._whispers: dict[str, list[Whisper]] = defaultdict(list)
        self._roles = game.state.roles
        self._roles_at: dict[str, dict[int, Role]] = {}  # A player may change his card tonight.
        copy, window = game.copy(), ""
        while (cue := copy.next()) is not None and not is_dawn(cue):
            match cue:
                case Say():
                    window = cue.id  # A window, or news, follows the line that has its id.
                    self._roles_at[window] = copy.state.roles
                case PrivateWindow():
                    self.windows.add(window)
                case News():
                    self.windows.add(window)
                    self._whispers[window] += cue.whispers
                case Whisper() if window not in self.asks:  # The rest follow from a stand-in.
                    self._whispers[window].append(cue)
                case Ask():
                    if not (answer := held_answer(copy, held, cue)):
                        self.asks.setdefault(window, cue)
                    copy.answer(answer or stand_in(cue))
        self.roles_at_dawn = copy.state.roles

    def part_of(self, seat: int, slot: Slot) -> SeatsPart:
        his = (
            window
            for card, window in slot.items()
            if self._roles_at.get(window.id, self._roles)[seat].id == card
        )
        if not (window := next(his, None)):
            return SeatsPart(None, [], None)
        ask = self.asks.get(window.id)
        whispers = [whisper for whisper in self._whispers[window.id] if seat in whisper.to]
        return SeatsPart(window, whispers, ask if ask and seat in ask.to else None)
