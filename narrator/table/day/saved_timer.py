"""A timer that outlasts a restart."""

from narrator.game.cues import Ask
from narrator.table.dialogue.question import Timer
from narrator.table.public_game import PublicGame


def saved_timer(game: PublicGame, ask: Ask, seconds: int, warnings: list[int]) -> Timer:
    """It starts from the time that this question had left, if it has run before."""
    left = max(1, game.progress(ask).get("seconds_left", seconds))
    return Timer(
        left,
        [warning for warning in warnings if 0 < warning < left],
        save=lambda seconds_left: game.keep_progress(ask, seconds_left=seconds_left),
    )
