"""The spoken menu before a game: boards, house rules, and how the table likes to play."""

from collections.abc import Callable, Sequence
from functools import partial

from narrator.game.cues import say
from narrator.game.rules import RULE_SETS, SETTINGS, spelt
from narrator.roles.boards import BOARDS
from narrator.script.pack import languages
from narrator.settings.dealer import board_named, rules_for
from narrator.table.dialogue.conversation import Conversation
from narrator.table.dialogue.menus import choose, sound_menu
from narrator.table.room import Room

SETUP_MENU = (
    *("players", "board", "rules", "house", "deal", "blind", "station", "sound", "language"),
    *("voting", "timers", "pads", "tour", "stop", "night_turns", "night"),
)
CHOICES: dict[str, tuple[str | bool, ...]] = {
    "rules": tuple(RULE_SETS),
    "deal": ("box", "cards"),
    "blind": (True, False),
    "station": ("centre", "round"),
    "voting": ("point", "roll_call"),
    "timers": (True, False),
    "night_turns": ("auto", "brisk", "fixed"),
    "night": ("called", "together"),
}


def drop_deck(room: Room, **settings: object) -> None:
    """Go back to the default deal, unless the settings name another."""
    deal = "cards" if room.config.deal == "cards" else "box"
    room.preferences.change(**{"board": None, "roles": (), "deal": deal, **settings})


class SetupMenu:
    def __init__(
        self, conversation: Conversation, bind_pads: Callable[[], None], tour: Callable[[], None]
    ) -> None:
        self._conversation, self._room = conversation, conversation.room
        self._bind_pads, self._tour = bind_pads, tour

    def run(self) -> None:
        room, conversation = self._room, self._conversation
        hidden = [] if room.devices.pad_count() and room.players else ["pads"]
        hidden += [] if room.devices.phones else ["night"]
        actions: dict[str, Callable[[], None]] = {
            "board": self._choose_board,
            "house": self._choose_house_rule,
            "sound": partial(sound_menu, conversation),
            "language": self._choose_language,
            "pads": self._bind_pads,
            "tour": self._tour,
            "stop": conversation.offer_to_stop,
        }
        while item := choose(conversation, say("menu.setup"), SETUP_MENU, hidden):
            if item == "players":
                drop_deck(self._room, players=None)
                break
            actions.get(item, partial(self._choose_setting, item))()

    def _pick(self, title: str, labels: Sequence[str]) -> int | None:
        """The index of the label that was picked, which is then said back."""
        number = self._conversation.pick(say("menu.topic", label=title), dict(enumerate(labels, 1)))
        if number:
            self._room.say("menu.chosen", label=labels[number - 1])
        return number - 1 if number else None

    def _choose_setting(self, key: str) -> None:
        term, values = self._room.script.term, CHOICES[key]
        labels = [
            term(f"value.{spelt(v)}" if isinstance(v, bool) else f"option.{v}") for v in values
        ]
        if (index := self._pick(term(f"menu.{key}"), labels)) is not None:
            preferences = self._room.preferences
            apply = preferences.keep if key == "blind" else preferences.change
            apply(**{key: values[index]})

    def _choose_board(self) -> None:
        config, term = self._room.config, self._room.script.term
        boards = [board_named(name, config) for name in dict.fromkeys([*BOARDS, *config.boards])]
        labels = [
            term(
                "menu.board_item",
                label=board.id.replace("_", " ")
                if board.id in config.boards
                else term(f"board.{board.id}"),
                count=config.players if config.players in board.sizes else board.sizes[0],
            )
            for board in boards
        ]
        if (index := self._pick(term("menu.board"), [term("option.default_deal"), *labels])) == 0:
            drop_deck(self._room)
        elif index:
            board = boards[index - 1]
            players = config.players if config.players in board.sizes else board.sizes[0]
            drop_deck(self._room, board=board.id, players=players)

    def _choose_house_rule(self) -> None:
        term, keys = self._room.script.term, list(SETTINGS)
        rules = rules_for(self._room.config)
        labels = [
            term(
                "menu.house_item",
                label=term(f"setting.{key}"),
                value=term(f"value.{spelt(getattr(rules, key))}"),
            )
            for key in keys
        ]
        number = self._conversation.pick(
            say("menu.topic", label=term("menu.house")), dict(enumerate(labels, 1))
        )
        if number:
            key = keys[number - 1]
            values = [term(f"value.{spelt(value)}") for value in SETTINGS[key]]
            if (index := self._pick(term(f"setting.{key}"), values)) is not None:
                self._room.preferences.change(**{key: SETTINGS[key][index]})

    def _choose_language(self) -> None:
        room, codes = self._room, languages()
        labels = [room.script.term(f"language.{code}") for code in codes]
        if (index := self._pick(room.script.term("menu.language"), labels)) is not None:
            room.preferences.keep(language=codes[index])
