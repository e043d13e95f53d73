"""The scoreboard in words, to be heard, and in rows, to be shown."""

from collections.abc import Iterator

from narrator.game.cues import Say, say
from narrator.game.scores import SIDES, Scoreboard
from narrator.script.wording import Script

_MOST_LEADERS_NAMED = 6

Rows = tuple[tuple[str, ...], ...]


def totals(board: Scoreboard) -> Iterator[Say]:
    good, wolves = (board.wins_by_side[side] for side in ("good", "wolves"))
    yield say("scores.totals", count=board.games, good=good, wolves=wolves)
    if others := board.wins_by_side["other"]:
        yield say("scores.neither", count=others)


def honours(board: Scoreboard) -> Iterator[Say]:
    for honour, players, count in board.honours():
        yield say(f"scores.honour.{honour}", players=tuple(players), count=count)


def announcement(board: Scoreboard) -> Iterator[Say]:
    """After one game the leaders are its winners, who have just been named."""
    yield from totals(board)
    if board.games > 1 and len(leaders := board.leaders()) <= _MOST_LEADERS_NAMED:
        yield say("scores.leaders", players=tuple(leaders), count=board.wins(leaders[0]))
    yield from honours(board)


def in_full(board: Scoreboard) -> Iterator[Say]:
    yield from totals(board)
    for player in board.ranking():
        games = board.players[player]["games"]
        yield say("scores.player", player=player, wins=board.wins(player), games=games)
    yield from honours(board)


def rows(script: Script, board: Scoreboard) -> Rows:
    """The headings, and then a row for each player. A side that has not won has no column."""
    if not board.games:
        return ()
    columns = ["games", *(side for side in SIDES if side != "other" or board.wins_by_side[side])]
    headings = tuple(script.term(f"scores.{column}") for column in ("player", *columns))
    return headings, *(
        (player, *(str(board.players[player][column]) for column in columns))
        for player in board.ranking()
    )
