"""Who sits where: the count-off, the players' names, and who has come or gone."""

from narrator.game.answers import Refused
from narrator.game.cues import DONE, PASS, YES, Answer, Say, Seats, say
from narrator.script.expected import LIST_WORDS
from narrator.script.names import MAX_NAME_CHARACTERS, BadName, Names, split_names
from narrator.settings.remembered_names import remembered_names
from narrator.table.dialogue.conversation import Conversation
from narrator.table.dialogue.question import Question, Reply
from narrator.table.setup.name_check import name_warnings

_NAMES_RECALLED = 3  # This many are enough for a table to know itself.
_LOADING_SECONDS, _POLL_SECONDS = 10, 0.2


class Seating:
    def __init__(self, conversation: Conversation) -> None:
        self._conversation, self._room = conversation, conversation.room
        self._roster = conversation.room.roster
        self._has_recalled = "names" in self._room.config.model_fields_set
        self.seated = 0  # This many players know their seats.
        self.order_has_changed = False  # The host has moved players, and the table has to be told.
        self._checked = Names()
        self._warnings_given: list[Say] = []

    def seat_players(self) -> bool:
        """For a new number of players. Returns whether those who had seats may now have others."""
        room, before, self.seated = self._room, self.seated, self._room.players
        names, players = self._roster.names or self._recall(), room.players
        known = len(names.listed) if names else players
        gone = self._who_has_left(names, known - players) if known > players else ()
        self._roster.use(names.without(gone) if known - len(gone) <= players else Names())
        if known < players and room.devices.console and not room.host.is_present:
            room.say("names.newcomers", count=players - known)
            self._type_names(first=known + 1)
        if 0 < before < players and room.devices.phone_owners():
            # A new count-off could give a player another number than his phone has.
            room.say("phones.newcomers", count=players - before, number=before)
        else:
            self._announce_seats()
        return players < before or any(seat <= players for seat in gone)

    def announce_new_order(self) -> None:
        if self.order_has_changed:
            self.order_has_changed = False
            self._room.say("phones.new_order")

    def take_names(self) -> None:
        if not self._room.devices.console:
            self._room.say("names.no_keyboard")
            return
        before = self._roster.names
        self._type_names(first=1)
        if self._roster.names != before:
            self._announce_seats()

    def forget_names(self) -> None:
        self._roster.use(Names())
        self._room.say("names.forgotten")

    def warn_of_names(self) -> bool:
        """Each warning is given once. Returns whether there was a new one."""
        if self._checked == (names := self._roster.names) or not names:
            return False
        self._checked = names
        found = name_warnings(self._room.script, self._unknown_ways(), self._room.devices.sounds_of)
        if new := [warning for warning in found if warning not in self._warnings_given]:
            self._warnings_given += new
            self._room.announcer.recite([*new, say("names.advice")])
        return bool(new)

    def _announce_seats(self) -> None:
        room, seats = self._room, tuple(range(1, self._room.players + 1))
        if not all(map(self._roster.names.of, seats)):
            room.say("setup.count_off", number=room.players)
        if named := tuple(filter(self._roster.names.of, seats)):
            room.say("names.seating", seats=named)

    def _recall(self) -> Names:
        names = Names() if self._has_recalled else remembered_names()
        self._has_recalled = True
        some = tuple(name.written for name in names.listed if name.written)[:_NAMES_RECALLED]
        if some and self._conversation.confirm(say("names.keep", players=some), on_ok=YES):
            self._checked = names  # The table has heard their warnings on another evening.
            return names
        return Names()

    def _who_has_left(self, names: Names, count: int) -> Seats:
        """Returns no seats if the table would rather go by numbers."""
        room, known = self._room, len(names.listed)

        def check(reply: Reply) -> Answer:
            word, seats = reply.answer
            if (word in LIST_WORDS and not seats) or seats == (0,):
                return PASS
            if not all(1 <= seat <= known for seat in seats):
                raise Refused("no_such_seat", number=known)
            if word not in ("", "done") or len(seats) != count:
                raise Refused("how_many", count=count)
            return reply.answer

        players, room.screens.players = room.players, known
        self._roster.use(names)
        question = Question(
            say("names.who_left", count=count),
            hint="who_left",
            words=LIST_WORDS,
            numbers=known,
            check=check,
            several=count > 1,
            is_list=count > 1,
            keys={"": "pass"},
            in_menu=True,
        )
        with room.host.editing(None):
            gone = self._conversation.ask(question).answer.seats
        room.screens.players = players
        return gone

    def _type_names(self, first: int) -> None:
        """One seat after another. Several names with commas between them fill several seats."""
        room, seat = self._room, first
        while seat <= room.players:
            name = self._roster.names.of(seat)
            question = Question(
                say("names.ask_again", number=seat, name=name)
                if name
                else say("names.ask", number=seat),
                hint="name",
                words=("done", "pass", "menu"),
                keys={"": "done", "0": "pass"},
                by_voice=False,
                takes_text=True,
            )
            if (reply := self._conversation.ask(question)).answer != DONE:
                return
            entries = split_names(reply.text)
            try:
                for entry in entries[: room.players + 1 - seat]:
                    self._roster.use(self._roster.names.with_moved_entry(seat, entry))
                    seat += 1
            except BadName as bad:
                room.say(f"refused.{bad.fault}", count=MAX_NAME_CHARACTERS)
            seat += not entries

    def _unknown_ways(self) -> set[str]:
        """There are none while nobody is listening."""
        room, until = self._room, self._room.now() + _LOADING_SECONDS
        while (ears := room.devices.ears) and ears.working and room.now() < until:
            if (unknown := ears.unknown(room.script.phrases.spoken_names)) is not None:
                return unknown
            room.inputs.hold(room.now() + _POLL_SECONDS)
        return set()
