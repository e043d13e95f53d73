"""The first minutes: how many play, what they will play, and whether they are ready."""

from collections.abc import Callable, Iterator, Mapping
from dataclasses import replace
from functools import partial

from narrator.common.errors import UserError
from narrator.game.answers import Refused
from narrator.game.cues import DONE, NO, Answer, Say, say
from narrator.game.record import ways_to_win
from narrator.game.rules import FEWEST_PLAYERS, MOST_PLAYERS
from narrator.game.scores import Scoreboard
from narrator.roles.boards import Cards, in_reading_order, kinds_in
from narrator.script import scoreboard
from narrator.script.expected import READY
from narrator.settings.dealer import cards_for, house_rules_for, rule_set_for, rules_for
from narrator.table.dialogue.conversation import Conversation
from narrator.table.dialogue.question import Question, Reply
from narrator.table.record_pages import deck_record
from narrator.table.setup import deck
from narrator.table.setup.club_offer import ClubOffer
from narrator.table.setup.host_edits import HostEdits
from narrator.table.setup.menu import Action, SetupMenu
from narrator.table.setup.role_menu import add_roles, remove_roles
from narrator.table.setup.rule_menu import house_rules_that_matter
from narrator.table.setup.seating import Seating
from narrator.table.setup.stations import Stations
from narrator.table.setup.suggesting import offer_suggestions
from narrator.table.setup.teaching import lesson, teach_keys

_MINUTE = 60


class Preparation:
    def __init__(
        self, conversation: Conversation, practise: Callable[[], None], is_scripted: bool
    ) -> None:
        self._conversation, self._room, self._practise = conversation, conversation.room, practise
        self.stations, self._seating = Stations(conversation), Seating(conversation)
        self._menu = SetupMenu(conversation, self._own_actions)
        self._club_offer = ClubOffer(conversation, is_scripted)
        self.scores = Scoreboard()
        self._knows_keys = self._told_deck = False
        self._edits = HostEdits(self._room, self._seating)
        self._announced: list[Say] = []

    def run(self, rematch: bool, wants_changes: bool = False) -> None:
        """Returns when the room's config names a deck that this table's stations can play."""
        room, self._told_deck = self._room, False
        room.screens.forget_game()
        if rematch:
            self._club_offer.withdraw()
        if rematch and (cards := self._cards()):
            self._knows_keys, self._announced = True, self._plan(cards)
            self._seating.seated = room.players
        room.screens.update()
        try:
            self._wait_until_ready(wants_changes)
            while not self._can_start():
                self._wait_until_ready()
        finally:
            room.screens.takes_names = False
        self.stations.offer_night_together()
        room.screens.update()

    @property
    def lines_said(self) -> tuple[str, ...]:
        """The game need not say these again.

        But real cards are picked out as they are read, and a pack may word the deck its own way.
        """
        config = self._room.config
        is_needed = config.deal == "cards" or self.stations.own_cards or config.pack
        return ("opening.deck", "opening.spare") if self._told_deck and not is_needed else ()

    def _wait_until_ready(self, wants_changes: bool = False) -> None:
        with self._room.host.editing(self._edits):
            if wants_changes:
                self._menu.offer_changes()
            while not self._prepare():
                pass

    def _prepare(self) -> bool:
        """Any answer may change the deck, so each leads back here."""
        room = self._room
        self._conversation.menu = lambda _: self._menu.offer_all_settings()
        self._edits.note_told()
        self._conversation.sound_check.run_if_due()
        if not (cards := self._cards()):
            self._ask_players()
            return False
        self._conversation.sound_check.ask_again_for_earpiece()
        room.screens.players, room.screens.takes_names = deck.seats_of(room, cards), True
        room.screens.update()
        if self._club_offer.make_if_due() or self._cards() != cards:
            return False
        self._announce_plan(cards)
        if self._seating.seated != room.players:
            self._seat_players()
            return False
        self._seating.announce_new_order()
        self.stations.offer_phones(cards)
        self._seating.warn_of_names()
        return self._is_ready()

    def _can_start(self) -> bool:
        """The host's page or a player's may have changed something since the table was asked."""
        if not (cards := self._cards()) or self._seating.seated != deck.seats_of(self._room, cards):
            return False
        self._announce_plan(cards)
        self._seating.announce_new_order()
        self._conversation.sound_check.ask_again_for_earpiece()
        return not self._seating.warn_of_names() and self.stations.fit(cards)

    def _unless_edited(self, question: Question) -> Reply | None:
        """Returns None if the host's page has changed the set-up, or a sound device has come."""
        room, sound_check = self._room, self._conversation.sound_check

        def has_changed() -> bool:
            is_edited = bool(room.devices.phones) and self._edits.is_due()
            # An answer that is waiting to be read comes first.
            return (is_edited or sound_check.is_due) and not room.inputs.has_early_input

        if room.devices.phones or sound_check.is_possible:
            question.gathered = has_changed
        reply = self._conversation.ask(question)
        return None if reply.is_unspoken else reply

    def _cards(self) -> Cards | None:
        try:
            return cards_for(self._room.config)
        except UserError:  # The menu has led to a deck that these rules or players do not allow.
            self._room.say("setup.misfit")
            deck.drop_deck(self._room, players=None)
            return None

    def _ask_players(self) -> None:
        def check(reply: Reply) -> Answer:
            word, numbers = reply.answer
            if word == "menu":
                return reply.answer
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
            takes_names=False,
            check=check,
            calls=("menu",),
        )
        if not (reply := self._unless_edited(question)):
            return
        answer: Answer | None = reply.answer
        if not reply.answer.seat:
            self._menu.offer_all_settings()
        elif reply.spoken or not reply.sure:
            asked = question.expected(self._room.players)
            answer = self._conversation.read_back(
                reply.answer, so_many, asked, lambda corrected: check(Reply(corrected))
            )
        if answer and answer.seat:
            self._cards()  # A deck that the menu has spoilt is dropped first.
            if outcome := deck.resize(self._room, answer.seat):
                self._room.announcer.say(outcome)

    def _plan(self, cards: Cards) -> list[Say]:
        script, config = self._room.script, self._room.config
        ways = ways_to_win(kinds_in(cards, config.registry.roles), rules_for(config))
        *clauses, last = (script.term(f"win.{way}") for way in ways)
        wins = (
            script.term("list.between_clauses").join(clauses)
            + script.term("list.last_clause")
            + last
        )
        minutes = max(1, round(self.stations.night_seconds(cards) / _MINUTE))
        spare = len(cards) - deck.seats_of(self._room, cards)
        return [
            say("setup.plan", roles=in_reading_order(cards, config.registry.roles), wins=wins),
            *([say("opening.spare", count=spare)] if spare else []),
            *self._rules_of_the_deck(),
            say("setup.night_length", count=minutes),
        ]

    def _rules_of_the_deck(self) -> Iterator[Say]:
        """A board or a suggestion may bring rules that nobody at the table has named."""
        room, script = self._room, self._room.script
        if rule_set_for(room.config) == "club":
            yield say("setup.club")
        named, relevant = room.preferences.without_borrowed_rules(), house_rules_that_matter(room)
        for key, value in house_rules_for(room.config).items():
            if key in relevant and key not in named.house:
                rule, worded = script.term(f"setting.{key}"), script.rule_value(key, value)
                yield say("setup.board_rule", rule=rule, value=worded)

    def _announce_plan(self, cards: Cards) -> None:
        """Only what has changed is said again."""
        room, plan, roles = self._room, self._plan(cards), self._room.config.registry.roles
        ways = ways_to_win(kinds_in(cards, roles), rules_for(room.config))
        record = deck_record(room, in_reading_order(cards, roles), ways)
        room.screens.show_record(replace(record, winner=room.screens.record.winner))
        news, self._announced = [line for line in plan if line not in self._announced], plan
        room.announcer.recite(news)
        self._told_deck |= plan[0] in news

    def _seat_players(self) -> None:
        room = self._room
        if not self._knows_keys:
            self._knows_keys = True
            if room.config.verbosity == "beginner" and not room.host.is_present:
                teach_keys(room)
            if room.config.quick:
                room.say("setup.quick")
        seats_moved = self._seating.seat_players()
        if room.devices.pad_count() > 1:
            self.stations.bind_pads()
        if seats_moved:
            self.stations.seat_phones_anew()
        else:
            self.stations.invite_phones()

    def _is_ready(self) -> bool:
        def check(reply: Reply) -> Answer:
            if reply.answer.word in ("done", "yes", "pass"):
                return DONE
            if reply.answer.word in ("no", "teach", "names", "suggest", "menu"):
                return reply.answer
            raise Refused("not_an_answer")

        cue = say("setup.ready")
        question = Question(
            cue,
            hint="begin",
            topics=(cue.id, READY),
            words=("done", "yes", "no", "teach", "names", "suggest"),
            check=check,
            keys={"": "done", "1": "done", "0": "no"},
            calls=("menu",),
        )
        if not (reply := self._unless_edited(question)):
            return False
        word = reply.answer.word
        if word == "no":
            self._menu.offer_changes()
        elif word == "menu":
            self._menu.offer_all_settings()
        elif word != "done":
            self._menu.carry_out(word)
        return word == "done"

    def _teach(self) -> None:
        room = self._room
        if not (cards := self._cards()):
            return
        kinds = kinds_in(cards, room.config.registry.roles)
        room.announcer.recite(lesson(kinds, rules_for(room.config)))
        is_wanted = self._conversation.confirm(say("practice.offer"), on_ok=NO)
        with room.host.editing(None):
            if is_wanted and (cards := self._cards()) and self.stations.fit(cards):
                room.screens.takes_names = False
                self._practise()

    def _own_actions(self) -> Mapping[str, Action | None]:
        room, conversation = self._room, self._conversation
        cards = deck.cards_if_legal(room)
        is_seated = cards and deck.seats_of(room, cards) == self._seating.seated
        offered: dict[str, tuple[object, Action]] = {
            "players": (True, self._ask_players),
            "tour": (True, partial(teach_keys, room)),
            "teach": (is_seated, self._teach),
            "names": (is_seated, self._seating.take_names),
            "forget_names": (is_seated and room.roster.names, self._seating.forget_names),
            "add_role": (is_seated, partial(add_roles, conversation)),
            "remove_role": (is_seated, partial(remove_roles, conversation)),
            "suggest": (is_seated, partial(offer_suggestions, conversation)),
            "pads": (room.devices.pad_count() and room.players, self.stations.bind_pads),
            "phones": (self.stations.can_start_phones, self.stations.start_phones),
            "scores": (
                self.scores.games,
                lambda: room.announcer.recite(scoreboard.in_full(self.scores)),
            ),
        }
        return {item: action if applies else None for item, (applies, action) in offered.items()}
