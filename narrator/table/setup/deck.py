"""Changing the cards: which decks are allowed, and what a new number of players does."""

from narrator.common.errors import UserError
from narrator.game.abilities import SpareCards
from narrator.game.cues import Say, say
from narrator.roles.boards import (
    BOARDS,
    FIRST_BOARDS,
    Board,
    Cards,
    check_cards,
    default_cards,
    seats_for,
    with_villagers,
)
from narrator.settings.dealer import (
    board_named,
    cards_for,
    house_rules_for,
    named_rule_set,
    rules_for,
)
from narrator.settings.schema import Config
from narrator.table.room import Room


def cards_if_legal(room: Room) -> Cards | None:
    """In a menu, the host may be on his way to the rule that makes his deck legal again."""
    try:
        return cards_for(room.config)
    except UserError:
        return None


def seats_of(room: Room, cards: Cards) -> int:
    return seats_for(cards, room.config.registry.roles)


def specials_of(room: Room, cards: Cards) -> Cards:
    return tuple(card for card in cards if card != room.config.registry.filler)


def drop_deck(room: Room, **settings: object) -> None:
    """Go back to the default deal, unless the settings name another."""
    deal = "cards" if room.config.deal == "cards" else "box"
    room.preferences.return_rules()
    room.preferences.change(**{"board": None, "roles": (), "spare": (), "deal": deal, **settings})


def resize(room: Room, players: int) -> Say | None:
    """Keep as much of the deck as the new number allows. Returns what became of it."""
    config, cards = room.config, cards_for(room.config)
    if not cards or seats_of(room, cards) == players:
        room.preferences.change(players=players)
        return None
    if config.board:
        board = board_named(config.board, config)
        if players in board.sizes:
            room.preferences.change(players=players)
            return say("deck.board_kept", board=board_title(room, board))
        drop_deck(room, players=players)
        return say("deck.board_dropped", board=board_title(room, board), count=players)
    is_usual = sorted(cards) == sorted(default_cards(seats_of(room, cards)))
    if not (is_usual or fault_in(room, specials := specials_of(room, cards), players)):
        take_cards(room, specials, players)
        return say("deck.roles_kept")
    drop_deck(room, players=players)
    return say("deck.usual" if is_usual else "deck.roles_dropped", count=players)


def fault_in(room: Room, specials: Cards, players: int) -> Say | None:
    """Why these cards, with Villagers for the other seats, make no deal for that many players."""
    roles = room.config.registry.roles
    if seats_of(room, specials) > players:
        return say("deck.full")
    for card in dict.fromkeys(specials):
        if roles[card].partner not in ("", *specials):
            return say("host.needs_partner")
        if (copies := roles[card].copies) and not copies[0] <= specials.count(card) <= copies[1]:
            return say("deck.copies", role=card, fewest=copies[0], most=copies[1])
    if not any(roles[card].side == "wolf" for card in specials):
        return say("deck.needs_wolf")
    try:
        check_cards(with_villagers(specials, players, roles), rules_for(room.config), roles)
    except UserError:
        if with_spare := tuple(card for card in specials if roles[card].get(SpareCards)):
            return say("deck.cannot_spare", roles=with_spare)
        return say("deck.too_many_wolves")
    return None


def take_cards(room: Room, specials: Cards, players: int) -> None:
    """They must have no fault. A board's rules stay when its cards change."""
    config = room.config
    rule_set, house = named_rule_set(config), house_rules_for(config)
    cards = with_villagers(specials, players, config.registry.roles)
    drop_deck(room, roles=cards, players=players)
    room.preferences.borrow_rules(rule_set, house)


def all_boards(config: Config) -> list[Board]:
    """The host's own come straight after the first boards, where they have always been."""
    names = dict.fromkeys([*FIRST_BOARDS, *config.boards, *BOARDS])
    return [board_named(name, config) if name in config.boards else BOARDS[name] for name in names]


def board_title(room: Room, board: Board) -> str:
    if board.id in room.config.boards:
        return board.id.replace("_", " ")
    return room.script.term(f"board.{board.id}")
