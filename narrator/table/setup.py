"""The first minutes: how many play, the count-off, the keys, and the menu of boards and rules."""

from collections.abc import Callable, Sequence
from functools import partial
from urllib.parse import urlsplit

from narrator.config import changed
from narrator.dealer import board_named, cards_for, rules_for
from narrator.errors import UserError
from narrator.events import Key
from narrator.game.answers import Refused
from narrator.game.boards import BOARDS
from narrator.game.cues import Answer, say
from narrator.game.rules import FEWEST_PLAYERS, MOST_PLAYERS, RULE_SETS, SETTINGS, spelt
from narrator.script.pack import languages
from narrator.table.coin import explain_coin
from narrator.table.menus import choose, offer_to_stop, sound_menu
from narrator.table.questions import Question, Reply
from narrator.table.station import can_tell, need_of
from narrator.table.talk import Talk

SETUP_MENU = (
    *("players", "board", "rules", "house", "deal", "blind", "station", "sound", "language"),
    *("voting", "timers", "pads", "tour", "stop"),
)
_CHOICES: dict[str, tuple[str | bool, ...]] = {
    "rules": tuple(RULE_SETS),
    "deal": ("box", "cards"),
    "blind": (True, False),
    "station": ("centre", "round"),
    "voting": ("point", "roll_call"),
    "timers": (True, False),
}
_BINDING_SECONDS = 8
_CHANGED = Answer("menu")  # the menu may have changed what there is to ask


class SetUp:
    def __init__(self, talk: Talk) -> None:
        self._talk, self._room, self._devices = talk, talk.room, talk.room.devices
        self.coin = False
        self.own_cards = False

    def run(self, rematch: bool) -> None:
        """Returns when the room's config names a deck that this table's stations can play."""
        room = self._room
        room.view, room.ballots, room.story = None, (), ()
        self._talk.menu = lambda _: self._menu()
        briefed = room.players if rematch else 0
        while True:
            if not (cards := self._cards()):
                self._ask_players()
                continue
            room.players = len(cards)
            room.display()
            if briefed != len(cards):
                briefed = len(cards)
                self._brief()
            if self._is_ready() and self._fit_stations(cards):
                return

    def _change(self, **settings: object) -> None:
        self._room.config = changed(self._room.config, **settings)

    def _cards(self) -> tuple[str, ...] | None:
        try:
            return cards_for(self._room.config)
        except UserError:  # the menu has led to a deck that these rules or this number do not allow
            self._room.say("setup.misfit")
            self._drop_deck(players=None)
            return None

    def _drop_deck(self, **settings: object) -> None:
        deal = "cards" if self._room.config.deal == "cards" else "box"
        self._change(**{"board": None, "roles": (), "deal": deal, **settings})

    def _ask_players(self) -> None:
        def check(reply: Reply) -> Answer:
            word, numbers = reply.answer
            if word == "menu":
                return self._menu()
            if word or len(numbers) != 1 or not FEWEST_PLAYERS <= numbers[0] <= MOST_PLAYERS:
                raise Refused("players")
            return reply.answer

        question = Question(say("setup.players"), "players", (), MOST_PLAYERS, check)
        question.calls = ("menu",)
        reply = self._talk.ask(question)
        players = reply.answer.seat
        if players and (
            not reply.spoken or self._talk.confirm(say("setup.so_many", count=players))
        ):
            self._change(players=players)

    def _brief(self) -> None:
        room = self._room
        if room.config.verbosity == "beginner":
            self._tour()
        if room.config.quick:
            room.say("setup.quick")
        room.say("setup.count_off", number=room.players)
        if self._devices.pad_count() > 1:
            self._bind_pads()
        self.invite_phones()

    def _tour(self) -> None:
        room = self._room
        keys = "tour.keyboard" if self._devices.console else "tour.keypad"
        room.recite([say(keys), say("tour.night"), *[say("tour.voice")] * room.can_hear])

    def invite_phones(self) -> None:
        if phones := self._devices.phones:
            place, script = urlsplit(phones.address), self._room.script
            code = " ".join(script.number(int(digit)) for digit in phones.room_code)
            self._room.say("phones.join", host=place.hostname, port=str(place.port), code=code)

    def _is_ready(self) -> bool:
        def check(reply: Reply) -> Answer:
            if reply.answer.word == "menu":
                return self._menu()
            if reply.answer.word not in ("done", "yes", "pass"):
                raise Refused("not_an_answer")
            return reply.answer

        cue, keys = say("setup.ready"), {"": "done", "1": "done"}
        question = Question(cue, "ready", ("done", "yes"), 0, check, keys=keys, calls=("menu",))
        return self._talk.ask(question).answer != _CHANGED

    def _fit_stations(self, cards: tuple[str, ...]) -> bool:
        room, seats, need = self._room, tuple(range(1, len(cards) + 1)), need_of(cards)
        if need != "yes_no" and not can_tell(self._devices, need, seats):
            room.say("setup.needs_output")
            return False
        self.coin = not can_tell(self._devices, "yes_no", seats)
        self.own_cards = not can_tell(self._devices, "words", seats)
        if self.own_cards and room.config.deal != "cards":
            room.say("setup.use_cards")
        if self.coin:
            explain_coin(room, cards)
        elif self.own_cards:
            room.say("setup.motor")
        return True

    def _bind_pads(self) -> None:
        room = self._room
        room.keys.seats.clear()
        room.say("setup.pads")
        for seat in range(1, room.players + 1):
            if len(room.keys.seats) == self._devices.pad_count():
                break
            room.forget_input()
            room.hushed = True  # or a press during the call would count only as "skip"
            room.say("setup.pad_call", seat=seat)
            room.hushed = False
            until = room.now() + _BINDING_SECONDS * room.config.pace
            while event := room.next_event(until):
                if isinstance(event, Key) and event.station not in room.keys.seats:
                    if event.station.startswith("pad:"):
                        room.keys.seats[event.station] = seat
                        self._devices.loudspeaker.sound("accepted")
                    break
        room.forget_input()

    # The menu

    def _menu(self) -> Answer:
        room, talk = self._room, self._talk
        hidden = ["pads"] * (not self._devices.pad_count() or not room.players)
        actions: dict[str, Callable[[], None]] = {
            "board": self._choose_board,
            "house": self._choose_house_rule,
            "sound": partial(sound_menu, talk),
            "language": self._choose_language,
            "pads": self._bind_pads,
            "tour": self._tour,
            "stop": partial(offer_to_stop, talk),
        }
        while item := choose(talk, "setup", SETUP_MENU, hidden):
            if item == "players":
                self._drop_deck(players=None)
                break
            actions.get(item, partial(self._choose_setting, item))()
        return _CHANGED

    def _pick(self, title: str, labels: Sequence[str]) -> int | None:
        """The index of the label that was picked, which is then said back."""
        number = self._talk.pick(say("menu.topic", label=title), dict(enumerate(labels, 1)))
        if number:
            self._room.say("menu.chosen", label=labels[number - 1])
        return number - 1 if number else None

    def _choose_setting(self, key: str) -> None:
        term, values = self._room.script.term, _CHOICES[key]
        labels = [
            term(f"value.{spelt(v)}" if isinstance(v, bool) else f"option.{v}") for v in values
        ]
        if (index := self._pick(term(f"menu.{key}"), labels)) is not None:
            (self._talk.keep if key == "blind" else self._change)(**{key: values[index]})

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
            self._drop_deck()
        elif index:
            board = boards[index - 1]
            players = config.players if config.players in board.sizes else board.sizes[0]
            self._drop_deck(board=board.id, players=players)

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
        number = self._talk.pick(
            say("menu.topic", label=term("menu.house")), dict(enumerate(labels, 1))
        )
        if number:
            key = keys[number - 1]
            values = [term(f"value.{spelt(value)}") for value in SETTINGS[key]]
            if (index := self._pick(term(f"setting.{key}"), values)) is not None:
                self._change(**{key: SETTINGS[key][index]})

    def _choose_language(self) -> None:
        room, codes = self._room, languages()
        labels = [room.script.term(f"language.{code}") for code in codes]
        if (index := self._pick(room.script.term("menu.language"), labels)) is not None:
            self._talk.keep(language=codes[index])
            room.restore({})
