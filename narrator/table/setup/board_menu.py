"""Choosing a named board. Each keeps its number, and is listed in one group."""

from narrator.game.cues import say
from narrator.roles.boards import Board
from narrator.settings.schema import Config
from narrator.table.dialogue.conversation import Conversation
from narrator.table.dialogue.long_menus import Item, pick_from_groups
from narrator.table.setup import deck

BOARD_GROUPS = ("small_boards", "plain_boards", "special_boards", "club_boards", "own_boards")
_USUAL_SIZE = 12


def choose_board(conversation: Conversation) -> None:
    room = conversation.room
    config, term = room.config, room.script.term
    boards = {board.id: board for board in deck.all_boards(config)}
    groups: dict[str, list[Item]] = {group: [] for group in BOARD_GROUPS}
    for number, board in enumerate(boards.values(), 2):
        title, size, group = (
            deck.board_title(room, board),
            _size(board, config),
            _group(board, config),
        )
        with_size = term("menu.board_item", label=title, count=size)
        is_size_known = size == _USUAL_SIZE and group != "own_boards"  # The heading says it.
        names = (title, with_size, *(board.aliases if title == board.chinese else ()))
        groups[group].append(
            Item(board.id, number, title if is_size_known else with_size, names, with_size)
        )
    usual = Item("", 1, term("option.default_deal"))
    labelled = {term(f"group.{group}"): items for group, items in groups.items()}
    if not (picked := pick_from_groups(conversation, say("menu.boards"), labelled, before=[usual])):
        return
    room.say("menu.chosen", label=picked.shown or picked.label)
    if picked is usual:
        deck.drop_deck(room)
    else:
        deck.drop_deck(room, board=picked.id, players=_size(boards[picked.id], config))


def _size(board: Board, config: Config) -> int:
    return config.players if config.players and config.players in board.sizes else board.sizes[0]


def _group(board: Board, config: Config) -> str:
    if board.id in config.boards:
        return "own_boards"
    if _USUAL_SIZE not in board.sizes:
        return "small_boards"
    if len({card for card in board.specials if config.registry.roles[card].side == "wolf"}) == 1:
        return "plain_boards"
    return "club_boards" if board.rules else "special_boards"
