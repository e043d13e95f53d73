"""One game at a table: each cue of the rules goes to the part that knows how to carry it out."""

from narrator.game.answers import Refused
from narrator.game.cues import Answer, Ask, Cue, Happened, Huddle, News, Say, say
from narrator.roles import ROLES
from narrator.saving.session import Session
from narrator.script.lines import PublicLine
from narrator.table.day import Day
from narrator.table.events import Fault, Mended
from narrator.table.foresight import coming_lines, usual_lines
from narrator.table.huddle import Huddling, goes_round
from narrator.table.menus import game_menu
from narrator.table.station import Station, can_tell
from narrator.table.talk import Interruption, Talk
from narrator.table.voting import BALLOTS, TALLY_LINES, Voting

_DAWN = "dawn.wake"
_VEILED = ("death.shoot.veiled", "death.bomb.veiled")


class Moderator:
    def __init__(self, talk: Talk, session: Session) -> None:
        self._talk, self._room, self._session = talk, talk.room, session
        self._loudspeaker = talk.room.devices.loudspeaker
        self._station = Station(talk, session)
        self._day = Day(talk, session)
        self._voting = Voting(talk, session, self._day)
        self._last_line = PublicLine("", "")
        self._dark = self._after_huddle = False

    def run(self) -> None:
        """Until the end. Raises `Stopped` if the table leaves first."""
        room, session = self._room, self._session
        session.outlasts_disk = True
        room.view, room.players = session.view, len(session.view.cards)
        room.keys.seats = dict(session.notes.get("pads", {}))
        self._talk.menu = lambda question: game_menu(
            self._talk, question, self._station.remind if self._can_remind() else None
        )
        self._loudspeaker.prepare(usual_lines(room.script, session.view.cards))
        if phones := room.devices.phones:
            phones.lock_seats()
        self._station.update_phones()
        try:
            while (cue := session.next()) is not None:
                self._watch_disk()
                self._carry_out(cue)
        finally:
            self._set_dark(False)

    def _can_remind(self) -> bool:
        session = self._session
        dealt = not session.game.setup.own_cards and not session.view.dark
        return dealt and can_tell(self._room.devices, "words", (0,))

    def _watch_disk(self) -> None:
        trouble = self._session.journal.trouble
        self._room.notice(Fault("disk", trouble) if trouble else Mended("disk"))

    def _carry_out(self, cue: Cue) -> None:
        room = self._room
        match cue:
            case Say():
                self._say(cue)
            case Happened():
                room.view = self._session.view
                room.display()
            case Huddle():
                self._huddle(cue)
            case News():
                room.hushed = True
                self._station.deliver(cue)
            case Ask():
                self._set_dark(False)
                self._ask(cue)

    # Lines

    def _say(self, cue: Say) -> None:
        room, view = self._room, self._session.view
        enrolling = not view.night and cue.id.startswith("deal.") and cue.id != "deal.cards"
        self._set_dark(view.dark or enrolling)
        room.view = view
        self._note_ballots(cue)
        if cue.id == _DAWN:
            room.hushed = True  # until every eye is open, a key is still a night key
            self._loudspeaker.sound("dawn")
            self._look_ahead()
        else:
            room.give_notices()
        if cue.id in _VEILED:
            room.hushed = True
            room.forget_input()
        room.display()
        if cue in self._voting.read_out:
            self._voting.read_out.remove(cue)
        elif spoken := self._for_this_table(cue):
            self._last_line = room.line(spoken)
            room.announce(spoken)
        if not room.config.quick:
            self._drop_late_keys(cue.id)
        self._after_huddle = False

    def _drop_late_keys(self, line: str) -> None:
        """Keys pressed too late for one question must not count in the next, or show by day."""
        if line == _DAWN or line.startswith("night.") or line.endswith(".sleep"):
            self._room.forget_input()
        elif self._after_huddle and self._dark:
            self._room.spoil_input()

    def _for_this_table(self, cue: Say) -> Say | None:
        """Where the station goes round, nobody wakes: each opens his eyes only when called."""
        turn, _, moment = cue.id.partition(".")
        if not (self._session.view.dark and goes_round(self._room, self._station)):
            return cue
        if moment == "wake":
            term = self._room.script.term
            return say(
                "station.round", who=term(f"a_role.{turn}" if turn in ROLES else f"turn.{turn}")
            )
        return None if moment == "sleep" else cue

    def _set_dark(self, dark: bool) -> None:
        self._room.hushed = dark
        if dark != self._dark:
            self._dark = dark
            if dark:
                self._loudspeaker.sound("night")
            self._loudspeaker.ambience(dark)

    def _note_ballots(self, cue: Say) -> None:
        room = self._room
        if cue.id in TALLY_LINES:
            room.ballots = tuple(sorted(self._session.game.state.ballots.items()))
        elif cue.id.endswith(".opens") or self._dark:
            room.ballots = ()

    def _look_ahead(self) -> None:
        """Only by day: at night, the work of rendering could hint at who has died."""
        self._loudspeaker.prepare(map(self._room.line, coming_lines(self._session.game)))

    def _huddle(self, huddle: Huddle) -> None:
        room, hint = self._room, f"hint.night.{huddle.id}"
        room.hushed = True
        if room.config.verbosity == "beginner" and hint not in room.hinted:
            room.hinted.add(hint)
            if room.script.has("public", hint):
                room.say(hint)
        Huddling(room, self._session, self._station, huddle, self._last_line).run()
        self._after_huddle = True

    # Questions

    def _ask(self, ask: Ask) -> None:
        room, session = self._room, self._session
        room.view = session.view
        self._talk.in_play = True
        try:
            answer = self._voting.answer(ask) if ask.id in BALLOTS else self._day.answer(ask)
        except Interruption as interruption:
            self._obey(interruption.command)
            return
        finally:
            self._talk.in_play = False
        if answer:
            session.answer(answer)
            room.transcript.answered()
            self._look_ahead()

    def _obey(self, command: Answer) -> None:
        room, session = self._room, self._session
        try:
            if command.word == "undo":
                session.undo()
                self._voting.forget()
                room.say("command.undone")
            else:
                session.answer(command)
        except Refused as refusal:
            self._loudspeaker.sound("refused")
            room.say(f"refused.{refusal.reason}", **refusal.details)
