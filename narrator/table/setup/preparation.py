"""The first minutes: how many play, the count-off, the keys, and what the stations allow."""

from urllib.parse import urlsplit

from narrator.common.errors import UserError
from narrator.game.answers import Refused
from narrator.game.cues import Answer, Phase, Say, say
from narrator.game.rules import FEWEST_PLAYERS, MOST_PLAYERS
from narrator.script.expected import READY
from narrator.settings.dealer import cards_for
from narrator.table.carriers import Carrier, can_tell, carrier_for_deck
from narrator.table.dialogue.conversation import Conversation
from narrator.table.dialogue.question import Question, Reply
from narrator.table.events import Key
from narrator.table.night.coin import explain_coin
from narrator.table.setup.menu import SetupMenu, drop_deck

_BINDING_SECONDS = 8
_CHANGED = Answer("menu")  # The menu may have changed what there is to ask.


class Preparation:
    def __init__(self, conversation: Conversation) -> None:
        self._conversation, self._room = conversation, conversation.room
        self._devices = conversation.room.devices
        self.coin = False
        self.own_cards = False

    def run(self, rematch: bool) -> None:
        """Returns when the room's config names a deck that this table's stations can play."""
        room = self._room
        room.screens.forget_game()
        self._conversation.menu = lambda _: self._menu()
        briefed = room.players if rematch else 0
        while True:
            if not (cards := self._cards()):
                self._ask_players()
                continue
            room.screens.players = len(cards)
            room.screens.update()
            if briefed != len(cards):
                briefed = len(cards)
                self._brief()
            if self._is_ready() and self._fit_stations(cards):
                self._offer_night_together()
                return

    def _cards(self) -> tuple[str, ...] | None:
        try:
            return cards_for(self._room.config)
        except UserError:  # The menu has led to a deck that these rules or players do not allow.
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

        def so_many(answer: Answer) -> Say:
            return say("setup.so_many", count=answer.seat)

        cue = say("setup.players")
        question = Question(
            cue,
            hint="players",
            topics=(cue.id,),
            numbers=MOST_PLAYERS,
            check=check,
            calls=("menu",),
        )
        reply = self._conversation.ask(question)
        answer: Answer | None = reply.answer
        if reply.answer.seat and (reply.spoken or not reply.sure):
            asked = question.expected(self._room.players)
            answer = self._conversation.read_back(
                reply.answer, so_many, asked, lambda corrected: check(Reply(corrected))
            )
        if answer and answer.seat:
            self._room.preferences.change(players=answer.seat)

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
        voice = [say("tour.voice")] if room.devices.can_hear else []
        room.announcer.recite([say(keys), say("tour.night"), *voice])
        for taught in ("yes_no", "seat", "must", "ready"):
            room.preferences.take_hint(f"hint.{taught}.keys")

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
        question = Question(
            cue,
            hint="ready",
            topics=(READY,),
            words=("done", "yes"),
            check=check,
            keys=keys,
            calls=("menu",),
        )
        return self._conversation.ask(question).answer != _CHANGED

    def _fit_stations(self, cards: tuple[str, ...]) -> bool:
        room, seats, need = self._room, tuple(range(1, len(cards) + 1)), carrier_for_deck(cards)
        if need is not Carrier.COIN and not can_tell(self._devices, need, seats):
            room.say("setup.needs_output")
            return False
        self.coin = not can_tell(self._devices, Carrier.MOTOR, seats)
        self.own_cards = not can_tell(self._devices, Carrier.WORDS, seats)
        if self.own_cards and room.config.deal != "cards":
            room.say("setup.use_cards")
        if self.coin:
            explain_coin(room, cards)
        elif self.own_cards:
            room.say("setup.motor")
        return True

    def _offer_night_together(self) -> None:
        """It is offered once, and not to a host who has chosen a kind of night."""
        room = self._room
        all_have_phones = len(self._devices.with_phone()) == room.players
        if all_have_phones and "night" not in room.config.model_fields_set:
            together = self._conversation.confirm(say("setup.together"))
            room.preferences.change(night="together" if together else "called")

    def _bind_pads(self) -> None:
        room = self._room
        room.inputs.keys.pad_seats.clear()
        room.say("setup.pads")
        for seat in range(1, room.players + 1):
            if len(room.inputs.keys.pad_seats) == self._devices.pad_count():
                break
            # A public key press would only skip the call, and this one has to be kept.
            room.privacy.enter(Phase.SECRET_BY_DAY)
            room.say("setup.pad_call", seat=seat)
            room.privacy.enter(Phase.DAY)
            until = room.now() + _BINDING_SECONDS * room.config.pace
            while event := room.inputs.next(until):
                if isinstance(event, Key) and event.station not in room.inputs.keys.pad_seats:
                    if event.station.startswith("pad:"):
                        room.inputs.keys.pad_seats[event.station] = seat
                        self._devices.loudspeaker.sound("accepted")
                    break
        room.privacy.start_afresh()

    def _menu(self) -> Answer:
        SetupMenu(self._conversation, bind_pads=self._bind_pads, tour=self._tour).run()
        return _CHANGED
