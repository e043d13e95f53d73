"""The set-up as the host's page shows it."""

from collections.abc import Iterable

from narrator.game.rules import FEWEST_PLAYERS, MOST_PLAYERS, NUMBER_LIMITS, SETTINGS, Value, spelt
from narrator.game.spare_cards import spare_count
from narrator.roles.boards import Board
from narrator.settings.dealer import board_named, rule_set_for, rules_for
from narrator.settings.suggestions import LEVELS
from narrator.table.page_views import Option, Setting, SetupForm
from narrator.table.record_pages import role_card
from narrator.table.room import Room
from narrator.table.setup import choices, deck
from narrator.table.setup.rule_menu import house_rules_that_matter
from narrator.table.setup.suggesting import suggestion_for

# No board can have any of these names, since a board's name has no spaces.
USUAL_DEAL, _OWN_DECK = "usual deal", "own deck"
SUGGESTED = {f"for {level}": level for level in LEVELS}
_SETTINGS = ("rules", "night", "night_turns", "dead_follow")


def setup_form(room: Room) -> SetupForm:
    cards = deck.cards_if_legal(room) or ()
    names = room.roster.names.for_players(room.players).listed
    every, filler = room.config.registry.roles, room.config.registry.filler
    roles = deck.specials_of(room, tuple(every))
    return SetupForm(
        room.players,
        FEWEST_PLAYERS,
        MOST_PLAYERS,
        tuple("=".join(filter(None, name)) for name in names),
        _board(room),
        tuple(role_card(room, role, cards.count(role)) for role in roles),
        role_card(room, filler, cards.count(filler)),
        tuple(role for role in roles if every[role].many),
        (*(_setting(room, key) for key in _SETTINGS), _speech_length(room)),
        tuple(_house_rule(room, key) for key in house_rules_that_matter(room)),
        {role: count for role in roles if (count := spare_count(every, (role,)))},
        {role: copies for role in roles if (copies := every[role].copies)},
    )


def values_of_rule(key: str) -> tuple[Value, ...]:
    return tuple(range(NUMBER_LIMITS[key] + 1)) if key in NUMBER_LIMITS else SETTINGS[key]


def boards_that_fit(room: Room) -> dict[str, Board]:
    """A board never changes the number of players, who may have taken their seats already."""
    boards = deck.all_boards(room.config)
    return {b.id: b for b in boards if not room.players or room.players in b.sizes}


def _board(room: Room) -> Setting:
    config, term = room.config, room.script.term
    options = [Option(USUAL_DEAL, term("option.default_deal"))]
    suggested = SUGGESTED if room.players else {}
    for name, level in suggested.items():
        options.append(Option(name, term("menu.suggested", label=term(f"level.{level}"))))
    for board in boards_that_fit(room).values():
        title, count = deck.board_title(room, board), room.players or board.sizes[0]
        options.append(Option(board.id, term("menu.board_item", label=title, count=count)))
    value = board_named(config.board, config).id if config.board else USUAL_DEAL
    if value == USUAL_DEAL and (config.roles or isinstance(config.deal, tuple)):
        decks = {suggestion_for(room, level).cards: name for name, level in suggested.items()}
        if (value := decks.get(config.roles, _OWN_DECK)) == _OWN_DECK:
            options.append(Option(_OWN_DECK, term("option.own_deck")))
    return Setting("board", term("menu.board"), value, tuple(options))


def _setting(room: Room, key: str) -> Setting:
    value = rule_set_for(room.config) if key == "rules" else getattr(room.config, key)
    values = dict.fromkeys((*choices.CHOICES[key], value))
    options = (Option(spelt(each), choices.label_of(room.script, each)) for each in values)
    return Setting(key, room.script.term(f"menu.{key}"), spelt(value), tuple(options))


def _speech_length(room: Room) -> Setting:
    config, term = room.config, room.script.term
    lengths: Iterable[int] = sorted({*choices.SPEECH_SECONDS, config.speech_seconds})
    options = [Option(str(seconds), term("option.seconds", count=seconds)) for seconds in lengths]
    options.append(Option("untimed", term("option.untimed")))
    value = str(config.speech_seconds) if config.timers else "untimed"
    return Setting("speeches", term("menu.speeches"), value, tuple(options))


def _house_rule(room: Room, key: str) -> Setting:
    term, value = room.script.term, getattr(rules_for(room.config), key)
    options = (
        Option(spelt(each), room.script.rule_value(key, each)) for each in values_of_rule(key)
    )
    return Setting(key, term(f"setting.{key}"), spelt(value), tuple(options))
