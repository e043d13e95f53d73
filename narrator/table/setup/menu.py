"""The two menus before a game: a short one that "no" leads to, and the menu key's full one."""

from collections.abc import Callable, Mapping
from functools import partial

from narrator.game.cues import say
from narrator.table.dialogue.conversation import Conversation
from narrator.table.dialogue.menus import choose, sound_menu
from narrator.table.setup import choices
from narrator.table.setup.board_menu import choose_board
from narrator.table.setup.rule_menu import choose_house_rule

CHANGE_MENU = (
    *("teach", "names", "players", "add_role", "remove_role", "board", "house", "pack"),
    *("speeches", "phones", "scores", "forget_names", "all_settings", "suggest"),
)
SETUP_MENU = (
    *("players", "board", "rules", "house", "deal", "blind", "station", "sound", "language"),
    *("voting", "timers", "pads", "tour", "stop", "night_turns", "night", "changes"),
    "dead_follow",
)

Action = Callable[[], None]


class SetupMenu:
    """`own_actions` gives the items that belong to the set-up itself, or None for one to hide."""

    def __init__(
        self, conversation: Conversation, own_actions: Callable[[], Mapping[str, Action | None]]
    ) -> None:
        self._conversation, self._own_actions = conversation, own_actions

    def offer_changes(self) -> None:
        """One change at a time, since the table is then told what it will play."""
        if item := self._choose("menu.change", CHANGE_MENU):
            self.carry_out(item)

    def offer_all_settings(self) -> None:
        while item := self._choose("menu.setup", SETUP_MENU):
            self.carry_out(item)
            if item in ("players", "changes"):
                return

    def carry_out(self, item: str) -> None:
        if action := self._actions()[item]:
            action()

    def _choose(self, title: str, items: tuple[str, ...]) -> str | None:
        hidden = [item for item, action in self._actions().items() if not action]
        return choose(self._conversation, say(title), items, hidden)

    def _actions(self) -> dict[str, Action | None]:
        conversation = self._conversation
        takes_conversation: dict[str, Callable[[Conversation], None]] = {
            "board": choose_board,
            "house": choose_house_rule,
            "pack": choices.choose_pack,
            "speeches": choices.choose_speech_length,
            "language": choices.choose_language,
            "sound": sound_menu,
            "stop": Conversation.offer_to_stop,
        }
        return {
            **{key: partial(choices.choose_setting, conversation, key) for key in choices.CHOICES},
            **{item: partial(action, conversation) for item, action in takes_conversation.items()},
            **({} if conversation.room.devices.phones else {"night": None, "dead_follow": None}),
            "all_settings": self.offer_all_settings,
            "changes": self.offer_changes,
            **self._own_actions(),
        }
