"""An evening: take up an unfinished game or set up a new one, play it, and offer another."""

from contextlib import ExitStack, closing
from dataclasses import replace
from pathlib import Path
from tempfile import TemporaryDirectory

from narrator.common.errors import UserError
from narrator.game.cues import say
from narrator.game.engine import Setup
from narrator.game.scores import Scoreboard
from narrator.game.view import status
from narrator.saving.evenings import (
    evening_goes_on,
    latest_evening,
    opening_notes,
    read_games,
    scoreboard,
)
from narrator.saving.folder import is_latest, number_of
from narrator.saving.records import Saved
from narrator.saving.resuming import ResumedGame
from narrator.saving.session import Session
from narrator.script.narration import Transcript
from narrator.script.scoreboard import announcement, rows
from narrator.settings.dealer import rematch_settings, setup_for
from narrator.settings.sources import SettingSources
from narrator.table.dialogue.commands import DealAbandoned
from narrator.table.dialogue.conversation import Conversation
from narrator.table.dialogue.question import Question
from narrator.table.moderator import Moderator
from narrator.table.practice import practice_setup, practise
from narrator.table.public_game import PublicGame
from narrator.table.resume_offer import ResumeOffer
from narrator.table.room import Room
from narrator.table.setup.preparation import Preparation

_SETTLING_SECONDS = 1.0  # Every missing device is found missing within this time.
_PHONES_NOTE = "phones"  # Journals save under this name whether the game has had phones.


class Evening:
    """Where the input `is_scripted`, a question that the script does not expect would derail it."""

    def __init__(
        self,
        room: Room,
        sources: SettingSources,
        journal: Path | None = None,
        is_scripted: bool = True,
    ) -> None:
        self._room, self._journal = room, journal
        self._conversation = Conversation(room)
        self._preparation = Preparation(self._conversation, self._practise, is_scripted)
        self._offer = ResumeOffer(self._conversation, sources, is_scripted)
        self.session: Session | None = None  # This is the game in play.
        # These are the real game in play, and any before it that the disk has not yet taken whole.
        self.open_games: list[Session] = []
        self._conversation.is_saved = lambda: all(game.save() for game in self.open_games)
        self._saved_elsewhere: list[Path] = []  # These games of tonight are not in the data folder.

    def run(self, resumed: ResumedGame | None = None) -> None:
        """Raises `Stopped` if the table leaves in the middle."""
        room = self._room
        room.preferences.label_phones()
        room.screens.update()
        self._conversation.sound_check.run_at_start()
        if not resumed:
            room.say("setup.welcome")
        if not room.devices.loudspeaker.working:
            room.inputs.hold(room.now() + _SETTLING_SECONDS)
        room.announcer.give_notices()
        if not resumed:
            self._serve_phones_if_wanted()
            self._preparation.stations.invite_host()
        if not (resumed or self._journal):
            resumed = self._offer.run()
        if resumed:
            self._take_up(resumed)
        elif room.devices.phones:
            room.devices.phones.forget_seats()
        if not resumed and evening_goes_on(room.config):
            self._count_scores(latest_evening())
        finished, wants_changes = None, False
        while True:
            self.session = session = self.session or self._new_game(finished, wants_changes)
            room.screens.scores = ()
            try:
                self._play(session)
            except DealAbandoned as abandoned:
                self._drop_deal(session)
                wants_changes = abandoned.to_set_up
            else:
                finished, wants_changes = session, False
                self._announce_scores(session)
                if not self._wants_rematch(session):
                    return
            if resumed or isinstance(room.config.deal, tuple):
                # The same cards are shuffled, since it may be known by now who sat where.
                room.preferences.change(**rematch_settings(room.config, session.game.setup))
            elif room.config.spare and room.config.roles:
                # The spare cards came on top of the roles, and go back into the deck.
                room.preferences.change(roles=session.game.setup.cards, players=room.players)
            room.preferences.change(seed=None, spare=())
            resumed = None

    def _play(self, session: Session) -> None:
        """A game that ends unsaved stays open, so that leaving can try once more to save it."""
        with ExitStack() as opened:
            opened.callback(session.close)
            Moderator(self._conversation, session, self._preparation.lines_said).run()
            if not session.journal.is_saved:
                opened.pop_all()
        self.session = None
        self.open_games = [game for game in self.open_games if not game.journal.is_saved]

    def _drop_deal(self, session: Session) -> None:
        """The next deal takes its place, in the host's own file if he named one."""
        self._journal = session.journal.path if number_of(session.journal.path) is None else None
        session.delete()
        self.open_games.remove(session)
        self.session = None

    def _take_up(self, resumed: ResumedGame) -> None:
        room, self.session, settings = self._room, resumed.session, resumed.settings
        self.open_games.append(self.session)
        view = self.session.view
        room.preferences.replace(settings.config, settings.script)
        self._restore_phones(resumed)
        room.screens.follow(view)
        room.screens.show_again()
        if settings.pack_is_lost:
            room.say("setup.pack_lost")
        if view.over:
            return
        room.say("unfinished.recovered" if resumed.is_recovered else "setup.resumed")
        room.announcer.recite(list(status(view))[:2])
        if not set(view.alive) <= room.devices.with_phone():
            self._preparation.stations.invite_phones()
        if view.dark:
            room.say("station.close_eyes")
            room.privacy.start_afresh()

    def _serve_phones_if_wanted(self) -> None:
        if self._room.config.phones and self._preparation.stations.can_start_phones:
            self._preparation.stations.serve_phones()

    def _restore_phones(self, resumed: ResumedGame) -> None:
        room, session, stations = self._room, resumed.session, self._preparation.stations
        self._serve_phones_if_wanted()
        if not (phones := room.devices.phones):
            return
        if resumed.is_older or not session.notes.get(_PHONES_NOTE, True):
            # A phone would otherwise get the secrets of the seat that it had in another game.
            phones.forget_seats()
            session.note(**{_PHONES_NOTE: True})
        phones.lock_seats()
        saved = session.notes.get("settings", {})
        if (settings := saved | stations.phone_settings()) != saved:
            session.note(settings=settings)

    def _new_game(self, previous: Session | None, wants_changes: bool) -> Session:
        room, rematch = self._room, self._room.players > 0
        while True:
            self._preparation.run(rematch, wants_changes)
            notes = opening_notes(room.config, self._journal, previous)
            notes["settings"] |= self._preparation.stations.phone_settings()
            notes.update(self._station_notes())
            try:
                session = Session.start(self._setup(), self._journal, notes)
            except UserError:
                if not room.config.box:
                    raise
                room.say("setup.cannot_save")  # A box has no screen for the error.
                rematch, wants_changes = True, False
                continue
            self.open_games.append(session)
            self._journal, room.announcer.transcript = None, Transcript()
            return session

    def _setup(self) -> Setup:
        setup = setup_for(self._room.config)
        return replace(setup, own_cards=setup.own_cards or self._preparation.stations.own_cards)

    def _station_notes(self) -> dict[str, object]:
        pads, has_phones = dict(self._room.authority.pad_seats), bool(self._room.devices.phones)
        return {"pads": pads, "coin": self._preparation.stations.coin, _PHONES_NOTE: has_phones}

    def _practise(self) -> None:
        """It is saved apart from the games, so it is neither resumed nor scored."""
        setup = practice_setup(self._room.config, self._setup())
        with ExitStack() as opened:
            try:
                journal = Path(opened.enter_context(TemporaryDirectory()), "practice.jsonl")
                session = Session.start(setup, journal, self._station_notes())
            except (OSError, UserError):
                self._room.say("setup.cannot_save")
                return
            self.session = opened.enter_context(closing(session))
            try:
                practise(self._conversation, session)
            finally:
                self.session = None

    def _announce_scores(self, finished: Session) -> None:
        if is_elsewhere := not is_latest(finished.journal.path):
            self._saved_elsewhere.append(finished.journal.path)
        games = [*read_games(self._saved_elsewhere), *([] if is_elsewhere else latest_evening())]
        if (board := self._count_scores(games)).games:
            self._room.screens.update()
            self._room.announcer.recite(announcement(board))

    def _count_scores(self, games: list[Saved]) -> Scoreboard:
        self._preparation.scores = board = scoreboard(games, self._room.script)
        self._room.screens.scores = rows(self._room.script, board)
        return board

    def _wants_rematch(self, session: Session) -> bool:
        room, conversation = self._room, self._conversation
        room.screens.follow(session.view)
        room.screens.update()
        keys = {"1": "story", "2": "rematch", "0": "done"}
        cue = say("setup.after")
        question = Question(
            cue, hint="after", topics=(cue.id,), words=tuple(keys.values()), keys=keys
        )
        while (word := conversation.ask(question).answer.word) != "rematch":
            if word == "story":
                room.announcer.recite(PublicGame(session).story())
            elif room.config.box:
                conversation.offer_to_stop()
            else:
                room.say("stop.goodbye")
                return False
        return True
