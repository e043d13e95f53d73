"""One game at a table: each cue of the rules goes to the part that knows how to carry it out."""

from collections.abc import Collection
from functools import partial

from narrator.game.answers import Refused
from narrator.game.cues import (
    Answer,
    Ask,
    AskKind,
    Cue,
    Detail,
    Happened,
    LineKind,
    News,
    Phase,
    PrivateWindow,
    Say,
    Seats,
    say,
)
from narrator.game.record import PublicRecord
from narrator.saving.evenings import scenes_for
from narrator.saving.session import Session
from narrator.script.lines import PublicLine
from narrator.script.scenes import Scenes
from narrator.table.day.objection import Objection
from narrator.table.day.open_discussion import OpenDiscussion
from narrator.table.day.questions import DayQuestions
from narrator.table.day.speeches import Speeches
from narrator.table.day.voting import Voting
from narrator.table.dialogue.commands import Interruption
from narrator.table.dialogue.conversation import Conversation
from narrator.table.dialogue.menus import game_menu, offer_new_deal
from narrator.table.events import Fault, Mended
from narrator.table.night.calls import NightCalls
from narrator.table.night.eyes import open_eyes
from narrator.table.night.phone_secrets import update_phones
from narrator.table.night.seat_secrets import SeatSecrets
from narrator.table.night.station import SharedStation
from narrator.table.night.waves import NightInWaves
from narrator.table.night.window import OpenWindow, TurnCall
from narrator.table.prerender import usual_lines
from narrator.table.public_game import PublicGame
from narrator.table.record_pages import RecordPages

_MEETING_SECONDS = 4
_MISDEALS_BEFORE_ASKING = 2


class Moderator:
    """The lines of `left_out` have been said at set-up, or are not wanted."""

    def __init__(
        self, conversation: Conversation, session: Session, left_out: Collection[str] = ()
    ) -> None:
        self._left_out = left_out
        self._conversation, self._room, self._session = conversation, conversation.room, session
        self._loudspeaker = self._room.devices.loudspeaker
        self._station = SharedStation(conversation, session)
        self._seat_secrets = SeatSecrets(self._room, session, self._station)
        self._waves = NightInWaves(self._room, session, self._station)
        self._calls = NightCalls(self._room, session, self._station, self._waves)
        self._game = PublicGame(session)
        self._record_pages = RecordPages(self._room, self._game)
        self._questions = DayQuestions(conversation, self._game)
        self._speeches = Speeches(conversation, self._game)
        self._discussion = OpenDiscussion(conversation, self._game)
        self._voting = Voting(conversation, self._game, self._questions)
        self._call = TurnCall("", None, PublicLine("", ""))
        self._misdeals = 0

    def run(self, practice: bool = False) -> None:
        """Until the end, or a practice's first dawn. Raises `Stopped` or `DealAbandoned`."""
        room, session = self._room, self._session
        session.outlasts_disk = True
        room.screens.follow(self._game.view)
        room.authority.pad_seats = dict(session.notes.get("pads", {}))
        self._conversation.menu = partial(game_menu, self._conversation)
        self._conversation.game = self._game
        room.notices.pause_wanted = room.notices.was_suspended = False
        room.announcer.prepare(usual_lines(room.script, session.game.registry, self._game.view))
        room.announcer.prepare(self._scenes.before(say("night.first"), self._record))
        if (phones := room.devices.phones) and not practice:
            phones.lock_seats()
        update_phones(room, session)
        self._record_pages.update()
        try:
            while (cue := session.next()) is not None:
                if not practice:  # Nobody will want to resume that.
                    trouble = session.journal.trouble
                    room.notices.add(Fault("disk", trouble) if trouble else Mended("disk"))
                self._carry_out(cue)
                if practice and isinstance(cue, Happened) and cue.id == "dawn":
                    return
            update_phones(room, session)  # The ending may have told a seat whether it has won.
        finally:
            room.privacy.enter(Phase.DAY)
            open_eyes(room)

    def _carry_out(self, cue: Cue) -> None:
        if isinstance(cue, Say):
            self._calls.await_phones(cue)
        match cue:
            case Say(kind=LineKind.WAKE) if dawn := self._night_in_waves():
                self._carry_out(dawn)
            case Say(kind=LineKind.MISDEAL):
                self._take_misdeal(cue)
            case Say():
                self._say(cue)
            case Happened():
                self._room.screens.follow(self._game.view)
                self._room.screens.update()
                update_phones(self._room, self._session)
            case PrivateWindow():
                self._open_window(cue)
            case News():
                self._seat_secrets.deliver(cue)
            case Ask():
                self._ask(cue)

    def _night_in_waves(self) -> Cue | None:
        """Returns the cue that follows the night, or None if its turns are to be called."""
        self._room.privacy.enter(Phase.NIGHT)
        return self._waves.run() if self._waves.is_wanted() else None

    def _take_misdeal(self, cue: Say) -> None:
        self._misdeals += 1
        if self._misdeals < _MISDEALS_BEFORE_ASKING:
            self._say(cue)
            return
        with self._station.pause.eyes_opened():
            offer_new_deal(self._conversation, say("deal.stuck"))

    # Lines

    def _say(self, cue: Say) -> None:
        room, view = self._room, self._game.view
        # A night that is answered together has an opening line of its own, with no eyes to close.
        is_replaced = cue.kind is LineKind.NIGHTFALL and self._waves.is_together()
        is_replaced |= cue.id in self._left_out
        if cue.kind is LineKind.WAKE:
            self._station.pause.take_if_due()
        with room.privacy.game_line(cue):
            room.screens.follow(view)
            self._record_pages.note(cue)
            if cue.kind is LineKind.VOTE_OPENS:
                self._voting.opens(cue.id.removesuffix(".opens"))
            if cue.phase is Phase.DAWN:
                self._loudspeaker.sound("dawn")
                update_phones(room, self._session)
                self._render_ahead()
            else:
                room.announcer.give_notices()
            room.screens.update()
            if cue.phase is Phase.SECRET_BY_DAY:
                self._clear_the_view(cue.details["seat"])
            room.announcer.recite(self._scenes.before(cue, self._record))
            if cue in self._voting.read_out:
                self._voting.read_out.remove(cue)
            elif not is_replaced:
                line = self._calls.worded(cue)
                self._note_call(cue, line, self._calls.signal_eyes(cue))
                room.announcer.announce(line)
            room.announcer.recite(self._scenes.after(cue, self._record))
            if cue.kind is LineKind.MEETING:
                room.inputs.wait(_MEETING_SECONDS * room.config.pace)

    def _note_call(self, cue: Say, line: PublicLine, woken: Seats) -> None:
        if cue.kind is LineKind.WAKE:
            self._call = TurnCall(str(cue.details["turn"]), line, line, woken)
        else:
            wake = None if cue.phase in (Phase.DAY, Phase.DAWN) else self._call.wake
            self._call = self._call._replace(wake=wake, question=line)

    def _render_ahead(self) -> None:
        """This is done only by day. At night, the work of rendering could hint at who has died."""
        announcer, scenes, lines = self._room.announcer, self._scenes, []
        for cue in self._game.coming_lines():
            before, after = scenes.before(cue, self._record), scenes.after(cue, self._record)
            lines += [*before, announcer.worded(cue), *after]
        announcer.prepare(lines)

    @property
    def _scenes(self) -> Scenes:
        """The menu may turn the story on or off in the middle of a game."""
        return scenes_for(self._session.notes, self._room.config, self._room.script)

    def _record(self) -> PublicRecord:
        return self._game.record

    def _open_window(self, window: PrivateWindow) -> None:
        self._calls.give_hint(window.id)
        OpenWindow(self._room, self._session, self._station, window, self._call).run()

    def _clear_the_view(self, seat: Detail) -> None:
        """Eyes are open while a dying player chooses, and a shared screen will show his entry."""
        devices = self._room.devices
        has_screen = any(output.medium == "screen" for output in devices.outputs)
        if has_screen and seat not in devices.with_phone():
            warning = self._room.announcer.worded(say("station.look_away", seat=seat))
            self._call = self._call._replace(wake=warning)
            self._room.announcer.say(warning)

    # Questions

    def _ask(self, ask: Ask) -> None:
        assert not ask.secret, "a secret question belongs in a private window"
        room = self._room
        room.privacy.enter(Phase.DAY)
        room.screens.follow(self._game.view)
        self._record_pages.update()
        if ask.kind is not AskKind.BALLOT:  # Nothing is learnt between two ballots.
            update_phones(room, self._session)
        if room.notices.pause_wanted:  # Somebody asked just as the night ended.
            self._station.pause.take_if_due()
        self._conversation.in_play = True
        if self._seat_secrets.can_remind:
            self._conversation.remind = self._seat_secrets.remind
        try:
            answer = self._answer_to(ask)
        except Interruption as interruption:
            self._interrupt(interruption.command)
            return
        finally:
            self._conversation.in_play, self._conversation.remind = False, None
        if answer:
            self._session.answer(answer)
            room.announcer.transcript.answered()
            self._render_ahead()

    def _answer_to(self, ask: Ask) -> Answer | None:
        match ask.kind:
            case AskKind.BALLOT:
                return self._voting.answer(ask)
            case AskKind.SPEECH | AskKind.LAST_WORDS:
                return self._speeches.answer(ask)
            case AskKind.DISCUSSION:
                return self._discussion.answer(ask)
            case AskKind.OBJECTION:
                return Objection(self._conversation, self._game, ask).answer()
            case _:
                return self._questions.answer(ask)

    def _interrupt(self, command: Answer) -> None:
        try:
            if command.word == "undo":
                self._game.undo()
                self._voting.forget()
                self._room.say("command.undone")
            else:
                self._session.answer(command)
        except Refused as refusal:
            self._loudspeaker.sound("refused")
            self._room.announcer.say(refusal.cue)
