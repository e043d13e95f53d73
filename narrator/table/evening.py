"""An evening: take up an unfinished game or set up a new one, play it, and offer another."""

from contextlib import closing
from dataclasses import replace
from pathlib import Path

from narrator.common.errors import UserError
from narrator.game.cues import say
from narrator.game.story import story
from narrator.game.view import status
from narrator.saving.opinions import opinions_in
from narrator.saving.resuming import ResumedGame, resume_game
from narrator.saving.session import Session, latest_game, peek
from narrator.script.narration import Transcript
from narrator.settings.dealer import cards_for, rematch_settings, setup_for
from narrator.settings.layers import table_settings
from narrator.settings.sources import SettingSources
from narrator.table.dialogue.conversation import Conversation
from narrator.table.dialogue.question import Question
from narrator.table.moderator import Moderator
from narrator.table.room import Room
from narrator.table.setup.preparation import Preparation

_SETTLING_SECONDS = 1.0  # Every missing device is found missing within this time.


class Evening:
    def __init__(self, room: Room, sources: SettingSources, journal: Path | None = None) -> None:
        self._room, self._sources, self._journal = room, sources, journal
        self._conversation = Conversation(room)
        self._preparation = Preparation(self._conversation)
        self.session: Session | None = None  # This is the game in play.

    def run(self, resumed: ResumedGame | None = None) -> None:
        """Raises `Stopped` if the table leaves in the middle."""
        room = self._room
        room.preferences.label_phones()
        room.screens.update()
        if not resumed:
            room.say("setup.welcome")
        if not room.devices.loudspeaker.working:
            room.inputs.hold(room.now() + _SETTLING_SECONDS)
        room.announcer.give_notices()
        if resumed := resumed or self._offer_to_resume():
            self._take_up(resumed)
        elif room.devices.phones:
            room.devices.phones.forget_seats()
        rematch = False
        while True:
            self.session = self.session or self._new_game(rematch)
            with closing(self.session) as session:
                Moderator(self._conversation, session).run()
            self.session = None
            if not self._wants_rematch(session):
                return
            if resumed or isinstance(room.config.deal, tuple):
                # The same cards are shuffled, since everybody has just heard who sat where.
                room.preferences.change(**rematch_settings(room.config, session.game.setup))
            room.preferences.change(seed=None)
            rematch, resumed = True, None

    def _offer_to_resume(self) -> ResumedGame | None:
        """It is offered on a box, and wherever the host has not said what to play."""
        room, path = self._room, latest_game()
        if not path or self._journal or (cards_for(room.config) and not room.config.box):
            return None
        try:
            if peek(path).is_over or not self._conversation.confirm(say("setup.resume")):
                return None
            return resume_game(path, self._sources)
        except UserError:
            room.say("setup.damaged")
            return None

    def _take_up(self, resumed: ResumedGame) -> None:
        room, (self.session, settings) = self._room, resumed
        view = self.session.view
        room.preferences.replace(settings.config, settings.script)
        room.screens.follow(view)
        room.screens.update()
        if settings.pack_is_lost:
            room.say("setup.pack_lost")
        if view.over:
            return
        room.say("setup.resumed")
        room.announcer.recite(list(status(view))[:2])
        self._preparation.invite_phones()
        if view.dark:
            room.say("station.close_eyes")
            room.privacy.start_afresh()

    def _new_game(self, rematch: bool) -> Session:
        room, preparation = self._room, self._preparation
        while True:
            preparation.run(rematch)
            setup = setup_for(room.config)
            setup = replace(setup, own_cards=setup.own_cards or preparation.own_cards)
            notes = {
                "settings": table_settings(room.config),
                "pads": dict(room.inputs.keys.pad_seats),
                "coin": preparation.coin,
            }
            try:
                session = Session.start(setup, self._journal, notes)
            except UserError:
                if not room.config.box:
                    raise
                room.say("setup.cannot_save")  # A box has no screen for the error.
                rematch = True
                continue
            self._journal, room.announcer.transcript = None, Transcript()
            return session

    def _wants_rematch(self, session: Session) -> bool:
        room, conversation = self._room, self._conversation
        cues = story(session.game, opinions_in(session.notes))
        told = [room.announcer.worded(cue) for cue in cues]
        room.screens.follow(session.view)
        # A screen leads with the winner, whose line has scrolled away by now.
        room.screens.story = tuple(line.text for line in (told[-1], *told[:-1]))
        room.screens.update()
        keys = {"1": "story", "2": "rematch", "0": "done"}
        cue = say("setup.after")
        question = Question(
            cue, hint="after", topics=(cue.id,), words=tuple(keys.values()), keys=keys
        )
        while (word := conversation.ask(question).answer.word) != "rematch":
            if word == "story":
                room.announcer.recite(told)
            elif room.config.box:
                conversation.offer_to_stop()
            else:
                room.say("stop.goodbye")
                return False
        return True
