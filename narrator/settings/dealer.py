"""From settings to the cards and rules of one game."""

import secrets
from dataclasses import asdict
from functools import cache

from narrator.common.errors import UserError, unknown
from narrator.common.text import name_of
from narrator.game.dealing import draw_spare, shuffled, without
from narrator.game.engine import Setup
from narrator.game.rules import FEWEST_PLAYERS, RULE_SETS, Rules, Value
from narrator.game.spare_cards import spare_count
from narrator.roles import definitions_for
from narrator.roles.boards import (
    BOARDS,
    Board,
    Cards,
    check_cards,
    default_cards,
    seats_for,
    with_villagers,
)
from narrator.script.pack import load_script
from narrator.settings.schema import Config, OwnBoard

# A shorter list of roles, with no number of players, is taken to leave its Villagers out.
_FEWEST_ROLES_OF_A_WHOLE_DECK = 6
_THIEFS_RULE = "thief_must_take_wolf"
_BY_NAME = BOARDS | {name: b for b in BOARDS.values() for name in (b.chinese, *b.aliases)}


def rule_set_for(config: Config) -> str:
    return named_rule_set(config) or "classic"


def named_rule_set(config: Config) -> str | None:
    """The host's, or else the board's."""
    board = _chosen_board(config)
    return config.rules or (board.rules if board else None)


def house_rules_for(config: Config) -> dict[str, Value]:
    board = _chosen_board(config)
    return {**(board.house if board else {}), **config.house}


def rules_for(config: Config) -> Rules:
    return RULE_SETS[rule_set_for(config)].changed(house_rules_for(config))


def _chosen_board(config: Config) -> Board | OwnBoard | None:
    if not config.board:
        return None
    return config.boards.get(config.board) or _shipped_board(config.board, config.players)


def rematch_settings(config: Config, setup: Setup) -> dict[str, object]:
    """The settings that shuffle a game's cards again, under its rules.

    The rules are given as a rule set and the house rules that differ from it. If they were all
    given as house rules, a later choice of rule set would change nothing.
    """
    settings: dict[str, object] = {
        "roles": setup.cards,
        "spare": (),
        "players": len(setup.roles),
        "board": None,
        "deal": "cards" if setup.own_cards else "box",
    }
    if rules_for(config.model_copy(update=settings)) == setup.rules:
        return settings
    played = asdict(setup.rules).items()
    differences = {name: dict(played - asdict(rules).items()) for name, rules in RULE_SETS.items()}
    if "thief" not in setup.cards:
        # A game saved before there was a Thief has the default for his rule, which nobody chose.
        for different in differences.values():
            if different.get(_THIEFS_RULE) == getattr(Rules(), _THIEFS_RULE):
                del different[_THIEFS_RULE]
    nearest = min(differences, key=lambda name: len(differences[name]))
    return settings | {"rules": nearest, "house": differences[nearest]}


def board_named(name: str, config: Config) -> Board:
    if own := config.boards.get(name):
        seats = seats_for(own.roles, config.registry.roles)
        if own.players and own.players < seats:
            raise UserError(
                f"{own.place}.players: is {own.players}, but there are {seats} roles; "
                "raise it or leave it out"
            )
        return Board(name, "", (own.players or seats,), own.roles, own.rules, own.house)
    if found := _shipped_board(name, config.players):
        return found
    raise UserError(unknown("board", name, [*config.boards, *_BY_NAME]))


def _shipped_board(name: str, players: int | None) -> Board | None:
    if not (board := _BY_NAME.get(name) or _by_title().get(name)):
        return None
    variants = (b for b in BOARDS.values() if b.variant_of == board.id and players in b.sizes)
    return next(variants, board)


@cache
def _by_title() -> dict[str, Board]:
    """By their English titles, as in "Wolf King and Guard"."""
    script = load_script("en")
    return {name_of(script.term(f"board.{board.id}")): board for board in BOARDS.values()}


def cards_for(config: Config) -> Cards | None:
    """The whole deck, spare cards too. None while the number of players is still to be asked."""
    if (cards := _chosen_cards(config)) is None:
        return None
    roles = config.registry.roles
    if isinstance(config.deal, tuple) and not config.spare and (count := spare_count(roles, cards)):
        raise UserError(
            f"this deal needs {count} spare cards; name them with --set spare=ROLE,ROLE"
        )
    if not config.spare:
        _check_count(config, cards)
    try:
        check_cards(cards, rules_for(config), roles, config.spare)
    except UserError as error:
        own = config.boards.get(config.board or "")
        raise UserError(f"{own.place}.roles: {error}" if own else str(error)) from None
    if config.spare:  # A fault in `spare` also spoils the count, so it is reported first.
        _check_count(config, cards)
    return cards


def _check_count(config: Config, cards: Cards) -> None:
    if config.players not in (None, seats := seats_for(cards, config.registry.roles)):
        raise UserError(f"there are {config.players} players, but {seats} roles to deal")


def players_for(config: Config) -> int:
    """It is 0 while the number is still to be asked."""
    return seats_for(cards_for(config) or (), config.registry.roles)


def with_names_counted(config: Config) -> Config:
    if config.players is None and not isinstance(config.deal, tuple):
        if (count := len(config.names)) < FEWEST_PLAYERS:
            raise UserError(f"names: lists {count}, and at least {FEWEST_PLAYERS} must play")
        config = config.model_copy(update={"players": count})
    check_names(config, players_for(config))
    return config


def check_names(config: Config, players: int) -> None:
    if len(config.names) not in (0, players):
        raise UserError(
            f"names: lists {len(config.names)}, but there are {players} players; "
            "give a name or a number for each seat"
        )


def _chosen_cards(config: Config) -> Cards | None:
    board = board_named(config.board, config) if config.board else None
    if isinstance(config.deal, tuple):
        return config.deal + config.spare
    roles = config.registry.roles
    if board:
        if config.players not in (None, *board.sizes):
            sizes = " or ".join(map(str, board.sizes))
            raise UserError(f"the board {config.board} seats {sizes}, not {config.players}")
        return with_villagers(board.specials, config.players or board.sizes[0], roles)
    if config.roles:
        counted = config.players or len(config.roles) >= _FEWEST_ROLES_OF_A_WHOLE_DECK
        cards = with_villagers(config.roles + config.spare, config.players or 0, roles)
        return cards if counted else None
    return default_cards(config.players) if config.players else None


def setup_for(config: Config) -> Setup:
    if not (cards := cards_for(config)):
        raise UserError("say who plays: give --players, --board or --deal")
    seed = secrets.randbits(63) if config.seed is None else config.seed
    rules = rules_for(config)
    spare = config.spare or draw_spare(config.registry.roles, cards, rules, seed) or ()
    seated = without(cards, spare)
    roles = shuffled(seated, seed) if config.deal == "box" else seated
    definitions = definitions_for(cards, config.definitions)
    return Setup(roles, rules, seed, config.deal == "cards", spare, definitions)
