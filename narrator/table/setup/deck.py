"""Choosing the cards: a board, a role more or less, and what a new number of players does."""

from collections.abc import Callable

from narrator.common.errors import UserError
from narrator.game.cues import Say, say
from narrator.roles import REGISTRY, ROLES
from narrator.roles.boards import BOARDS, Board, Cards, check_cards, default_cards, with_villagers
from narrator.settings.dealer import board_named, cards_for, rules_for
from narrator.settings.schema import Config
from narrator.table.dialogue.conversation import Conversation
from narrator.table.dialogue.menus import pick_label
from narrator.table.room import Room


def cards_if_legal(room: Room) -> Cards | None:
    """In a menu, the host may be on his way to the rule that makes his deck legal again."""
    try:
        return cards_for(room.config)
    except UserError:
        return None


def drop_deck(room: Room, **settings: object) -> None:
    """Go back to the default deal, unless the settings name another."""
    deal = "cards" if room.config.deal == "cards" else "box"
    room.preferences.change(**{"board": None, "roles": (), "spare": (), "deal": deal, **settings})


def resize(room: Room, players: int) -> Say | None:
    """Keep as much of the deck as the new number allows. Returns what became of it."""
    config, cards = room.config, cards_for(room.config)
    if not cards or len(cards) == players:
        room.preferences.change(players=players)
        return None
    if config.board:
        board = board_named(config.board, config)
        if players in board.sizes:
            room.preferences.change(players=players)
            return say("deck.board_kept", board=board_title(room, board))
        drop_deck(room, players=players)
        return say("deck.board_dropped", board=board_title(room, board), count=players)
    is_usual = sorted(cards) == sorted(default_cards(len(cards)))
    if not is_usual and take_cards(room, _specials(cards), players):
        return say("deck.roles_kept")
    drop_deck(room, players=players)
    return say("deck.usual" if is_usual else "deck.roles_dropped", count=players)


def all_boards(config: Config) -> list[Board]:
    return [board_named(name, config) for name in dict.fromkeys([*BOARDS, *config.boards])]


def choose_board(conversation: Conversation) -> None:
    room = conversation.room
    config, term = room.config, room.script.term

    def size(board: Board) -> int:
        return (
            config.players if config.players and config.players in board.sizes else board.sizes[0]
        )

    boards = all_boards(config)
    labels = [term("menu.board_item", label=board_title(room, b), count=size(b)) for b in boards]
    index = pick_label(conversation, term("menu.board"), [term("option.default_deal"), *labels])
    if index == 0:
        drop_deck(room)
    elif index:
        drop_deck(room, board=boards[index - 1].id, players=size(boards[index - 1]))


def add_roles(conversation: Conversation) -> None:
    """Each takes the place of a Villager."""
    room = conversation.room
    while role := _pick_role(
        conversation, "menu.add_role", lambda role, cards: ROLES[role].many or role not in cards
    ):
        specials = (*_specials(_cards(room)), *_with_partner(role))
        if len(specials) > room.players:
            room.say("deck.full")
        elif take_cards(room, specials, room.players):
            room.say("deck.added", roles=_with_partner(role))
        else:
            room.say("deck.too_many_wolves")


def remove_roles(conversation: Conversation) -> None:
    """A Villager takes the place of each."""
    room = conversation.room
    while role := _pick_role(conversation, "menu.remove_role", lambda role, cards: role in cards):
        specials = list(_specials(_cards(room)))
        for gone in _with_partner(role):
            specials.remove(gone)
        if take_cards(room, tuple(specials), room.players):
            room.say("deck.removed", roles=_with_partner(role))
        else:
            room.say("deck.needs_wolf")


def _pick_role(
    conversation: Conversation, title: str, is_offered: Callable[[str, Cards], bool]
) -> str | None:
    """A role keeps its number in both menus, however the deck changes."""
    term, cards = conversation.room.script.term, _cards(conversation.room)
    roles = dict(enumerate(_specials(tuple(ROLES)), 1))
    items = {n: term(f"role.{role}") for n, role in roles.items() if is_offered(role, cards)}
    number = conversation.pick(say("menu.topic", label=term(title)), items)
    return roles[number] if number else None


def _cards(room: Room) -> Cards:
    return cards_for(room.config) or ()


def _specials(cards: Cards) -> Cards:
    return tuple(card for card in cards if card != REGISTRY.filler)


def _with_partner(role: str) -> Cards:
    return tuple(filter(None, (role, ROLES[role].partner)))


def take_cards(room: Room, specials: Cards, players: int) -> bool:
    """Returns False, and changes nothing, if they make no legal deal for that many players."""
    config, cards = room.config, with_villagers(specials, players)
    try:
        check_cards(cards, rules_for(config))
    except UserError:
        return False
    if len(cards) != players:
        return False
    if own := config.boards.get(config.board or ""):  # Its rules stay when its cards change.
        room.preferences.change(rules=config.rules or own.rules, house=own.house | config.house)
    drop_deck(room, roles=cards, players=players)
    return True


def board_title(room: Room, board: Board) -> str:
    if board.id in room.config.boards:
        return board.id.replace("_", " ")
    return room.script.term(f"board.{board.id}")
