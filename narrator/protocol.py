"""The JSON line protocol: the same rules, script and journal, with no devices and no waiting."""

import json
from collections.abc import Iterable
from typing import IO, Any

from narrator.game.answers import Refused
from narrator.game.cues import (
    NO,
    ORDERS,
    PASS,
    YES,
    Answer,
    Ask,
    AskKind,
    Cue,
    Happened,
    News,
    Say,
    Whisper,
    say,
)
from narrator.game.exile import objector
from narrator.game.record import PublicRecord, public_record
from narrator.game.view import PublicView
from narrator.saving.session import Session
from narrator.script import narration
from narrator.script.commands import Commands
from narrator.script.expected import expected_for
from narrator.script.lines import PublicLine, public
from narrator.script.phrases import COMMANDS, MAX_ANSWER_CHARACTERS, is_command
from narrator.script.scenes import Scenes
from narrator.script.wording import Script

_MAX_LINE_BYTES = 4 * MAX_ANSWER_CHARACTERS + 8


class JsonModerator(Commands):
    def __init__(
        self,
        session: Session,
        script: Script,
        into: IO[bytes],
        out: IO[bytes],
        scenes: Scenes | None = None,
    ) -> None:
        self._scenes = scenes or Scenes(script, game_number=None)
        self._session, self._script, self._in, self._out = session, script, into, out
        self._transcript = narration.Transcript()

    def run(self) -> None:
        """Until the game or the input ends."""
        if not self._session.game.state.agenda:
            self._print(type="event", id="end", winner=self.view().winner)
        while (cue := self._session.next()) is not None:
            if not isinstance(cue, Ask):
                self._tell(cue)
            elif not self._ask(cue):
                return

    # Commands

    def recite(self, lines: Iterable[Say | PublicLine]) -> None:
        for line in lines:
            self._say(line)

    def recall(self, earlier: bool) -> list[PublicLine]:
        return self._transcript.recall(earlier)

    def help(self) -> list[Say]:
        return [say("help.typed")]

    def view(self) -> PublicView:
        return self._session.view

    def record(self) -> PublicRecord:
        return public_record(self._session.game)

    def undo(self) -> None:
        ask = self._session.game.ask
        self._session.undo()
        if ask and not ask.secret:
            self._say(say("command.undone"))

    def give_order(self, order: Answer) -> None:
        self._session.answer(order)

    # Cues

    def _tell(self, cue: Cue) -> None:
        match cue:
            case Say():
                self.recite(self._scenes.before(cue, self.record))
                self._transcript.add(self._say(cue))
                self.recite(self._scenes.after(cue, self.record))
            case Happened():
                self._print(type="event", id=cue.id, **cue.details)
            case Whisper():
                text = self._script.secret(cue).text
                self._print(type="secret", id=cue.id, to=cue.to, value=cue.value, text=text)
            case News():
                for whisper in cue.whispers:
                    self._tell(whisper)

    def _ask(self, ask: Ask) -> bool:
        """Returns False if the input ends first, or says to quit."""
        if not ask.secret:
            self._tell(narration.question(ask))
        if ask.kind is AskKind.OBJECTION:
            if not (seat := objector(self._session.game.state)):
                self._session.game.answer(NO)
            # A program answers for every seat, so only the player who could object is asked.
            ask = Ask(ask.id, (seat or 0,), words=("yes", "no"), secret=True, kind=ask.kind)
        if ask.decoy:
            self._session.game.answer(PASS)
        choices = (*ask.seats, *ask.gifts, *ask.words, *ask.claims)
        expected = expected_for(ask, self._session.game.state.players)
        while self._session.game.ask:
            self._print(type="ask", id=ask.id, to=ask.to, secret=ask.secret, choices=choices)
            if (typed := self._read_line()) is None:
                return False
            try:
                answer = narration.read_surely(self._script, typed, expected)
                if answer.word == "quit":
                    return False
                self._take(ask, answer)
            except Refused as refusal:
                self._print(type="refused", text=self._script.line(refusal.cue).text)
        if not ask.secret or ask.kind is AskKind.OBJECTION:
            self._transcript.answered()
        return True

    def _take(self, ask: Ask, answer: Answer) -> None:
        is_garbled = answer.word in COMMANDS and answer.seats and answer.word not in ORDERS
        if is_command(answer.word) and not is_garbled:
            self.obey(answer)
        elif answer == YES and ask.kind is AskKind.VOLUNTEERS:
            raise Refused("which_seat")
        elif ask.kind is AskKind.OBJECTION:
            objects = self._session.game.fit(answer, ask) == YES
            self._session.answer(Answer(seats=ask.to) if objects else NO)
        else:
            self._session.answer(answer)

    def _read_line(self) -> str | None:
        line = rest = self._in.readline(_MAX_LINE_BYTES)
        while len(rest) >= _MAX_LINE_BYTES and not rest.endswith(b"\n"):
            rest = self._in.readline(1 << 16)
        return line.decode(errors="replace").rstrip("\r\n") if line else None

    def _say(self, words: Say | PublicLine) -> PublicLine:
        night = self._session.game.state.night
        line = self._script.line(words, night) if isinstance(words, Say) else words
        self._print(type="say", id=public(line).id, text=line.text)
        return line

    def _print(self, **fields: Any) -> None:
        self._out.write(json.dumps(fields, ensure_ascii=False).encode() + b"\n")
        self._out.flush()
