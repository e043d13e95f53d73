"""From settings to the cards and rules of one game."""

import secrets

from narrator.errors import UserError, unknown
from narrator.game.boards import (
    BOARDS,
    Board,
    Cards,
    check_cards,
    default_cards,
    shuffled,
    with_villagers,
)
from narrator.game.engine import Setup
from narrator.game.rules import RULE_SETS, Rules
from narrator.settings import Config


def rules_for(config: Config) -> Rules:
    own = config.boards.get(config.board or "")
    rule_set = RULE_SETS[config.rules or (own and own.rules) or "classic"]
    return rule_set.changed((own.house if own else {}) | config.house)


def board_named(name: str, config: Config) -> Board:
    if own := config.boards.get(name):
        return Board(name, "", (max(own.players or 0, len(own.roles)),), own.roles)
    boards = BOARDS | {board.chinese: board for board in BOARDS.values()}
    if name not in boards:
        raise UserError(unknown("board", name, [*config.boards, *boards]))
    return boards[name]


def cards_for(config: Config) -> Cards | None:
    """None while the number of players is still to be asked."""
    if (cards := _chosen_cards(config)) is None:
        return None
    if config.players not in (None, len(cards)):
        raise UserError(f"there are {config.players} players, but {len(cards)} roles to deal")
    try:
        check_cards(cards, rules_for(config))
    except UserError as error:
        own = config.boards.get(config.board or "")
        raise UserError(f"{own.place}.roles: {error}" if own else str(error)) from None
    return cards


def _chosen_cards(config: Config) -> Cards | None:
    board = board_named(config.board, config) if config.board else None
    if isinstance(config.deal, tuple):
        return config.deal
    if board:
        if config.players not in (None, *board.sizes):
            sizes = " or ".join(map(str, board.sizes))
            raise UserError(f"the board {config.board} seats {sizes}, not {config.players}")
        return with_villagers(board.specials, config.players or board.sizes[0])
    if config.roles:
        return with_villagers(config.roles, config.players or 0)
    return default_cards(config.players) if config.players else None


def setup_for(config: Config) -> Setup:
    if not (cards := cards_for(config)):
        raise UserError("say who plays: give --players, --board or --deal")
    seed = secrets.randbits(63) if config.seed is None else config.seed
    roles = shuffled(cards, seed) if config.deal == "box" else cards
    return Setup(roles, rules_for(config), seed, own_cards=config.deal == "cards")
