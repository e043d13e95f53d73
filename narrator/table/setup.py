"""The first minutes: how many play, the count-off, the keys, and what the stations allow."""

from urllib.parse import urlsplit

from narrator.common.errors import UserError
from narrator.game.answers import Refused
from narrator.game.cues import Answer, say
from narrator.game.rules import FEWEST_PLAYERS, MOST_PLAYERS
from narrator.settings.dealer import cards_for
from narrator.table.coin import explain_coin
from narrator.table.events import Key
from narrator.table.questions import Question, Reply
from narrator.table.setup_menu import SetUpMenu, drop_deck
from narrator.table.station import can_tell, need_of
from narrator.table.talk import Talk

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

    def _cards(self) -> tuple[str, ...] | None:
        try:
            return cards_for(self._room.config)
        except UserError:  # the menu has led to a deck that these rules or this number do not allow
            self._room.say("setup.misfit")
            drop_deck(self._room, players=None)
            return None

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
            self._room.change(players=players)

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
            self._room.say(
                "phones.join", host=place.hostname, port=str(place.port or 80), code=code
            )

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

    def _menu(self) -> Answer:
        SetUpMenu(self._talk, bind_pads=self._bind_pads, tour=self._tour).run()
        return _CHANGED
