"""An evening: take up an unfinished game or set up a new one, play it, and offer another."""

from contextlib import closing
from dataclasses import asdict, replace
from pathlib import Path

from narrator.common.errors import UserError
from narrator.game.cues import say
from narrator.game.story import story
from narrator.game.view import status
from narrator.saving.session import Session, latest_game, peek
from narrator.script.narration import Transcript
from narrator.settings.dealer import cards_for, setup_for
from narrator.settings.layers import table_settings
from narrator.table.menus import game_menu, offer_to_stop
from narrator.table.moderator import Moderator
from narrator.table.questions import Question
from narrator.table.room import Room
from narrator.table.setup import SetUp
from narrator.table.talk import Talk

_SETTLING_SECONDS = 1.0  # for every missing device to be found missing, before the first question


class Evening:
    def __init__(self, room: Room, journal: Path | None = None) -> None:
        self._room, self._talk, self._journal = room, Talk(room), journal
        self._setup = SetUp(self._talk)
        self.session: Session | None = None  # the game in play

    def run(self, resumed: Session | None = None) -> None:
        """Raises `Stopped` if the table leaves in the middle."""
        room = self._room
        room.relabel_phones()
        room.display()
        if not resumed:
            room.say("setup.welcome")
        if not room.devices.loudspeaker.working:
            room.hold(room.now() + _SETTLING_SECONDS)
        room.give_notices()
        self.session = resumed or self._unfinished()
        if self.session:
            self._take_up(self.session)
        elif room.devices.phones:
            room.devices.phones.forget_seats()
        rematch, taken_up = False, self.session is not None
        while True:
            self.session = self.session or self._new_game(rematch)
            with closing(self.session) as session:
                Moderator(self._talk, session).run()
            self.session = None
            if not self._after(session, taken_up):
                return
            rematch, taken_up = True, False

    def _unfinished(self) -> Session | None:
        """Offered on a box, and wherever the host has not said what to play."""
        room, path = self._room, latest_game()
        if not path or self._journal or (cards_for(room.config) and not room.config.box):
            return None
        try:
            if peek(path).game().state.winner or not self._talk.confirm(say("setup.resume")):
                return None
            session = Session.resume(path)
        except UserError:
            room.say("setup.damaged")
            return None
        room.restore(session.notes.get("settings", {}))
        return session

    def _take_up(self, session: Session) -> None:
        room = self._room
        room.view, room.players = session.view, len(session.view.cards)
        room.display()
        if session.view.over:
            return
        room.say("setup.resumed")
        room.recite(list(status(session.view))[:2])
        self._setup.invite_phones()
        if session.view.dark:
            room.say("station.close_eyes")
            room.forget_input()

    def _new_game(self, rematch: bool) -> Session:
        room = self._room
        while True:
            self._setup.run(rematch)
            setup = setup_for(room.config)
            setup = replace(setup, own_cards=setup.own_cards or self._setup.own_cards)
            notes = {"settings": table_settings(room.config), "pads": dict(room.keys.seats)}
            try:
                session = Session.start(setup, self._journal, notes | {"coin": self._setup.coin})
            except UserError:
                if not room.config.box:
                    raise
                room.say("setup.cannot_save")  # there is no screen for the message
                rematch = True
                continue
            self._journal, room.transcript = None, Transcript()
            return session

    def _after(self, session: Session, taken_up: bool) -> bool:
        """Whether the table wants a rematch."""
        room, talk = self._room, self._talk
        told = [room.line(cue) for cue in story(session.game)]
        # A screen leads with the winner, whose line has scrolled away by now.
        room.view, room.story = session.view, tuple(line.text for line in (told[-1], *told[:-1]))
        room.display()
        talk.menu = lambda question: game_menu(talk, question, None)
        keys = {"1": "story", "2": "rematch", "0": "done"}
        question = Question(say("setup.after"), "after", tuple(keys.values()), keys=keys)
        while (word := talk.ask(question).answer.word) != "rematch":
            if word == "story":
                room.recite(told)
            elif room.config.box:
                offer_to_stop(talk)
            else:
                room.say("stop.goodbye")
                return False
        if taken_up or isinstance(room.config.deal, tuple):
            # The same cards, dealt afresh: everybody has just heard who sat where.
            setup = session.game.setup
            deal = "cards" if setup.own_cards else "box"
            room.change(roles=setup.roles, players=len(setup.roles), board=None, deal=deal)
            room.change(**asdict(setup.rules))
        room.change(seed=None)
        return True
