"""The JSON line protocol: the same rules, script and journal, with no devices and no waiting."""

import json
from typing import IO, Any

from narrator.game.answers import Refused
from narrator.game.claims import ORDERS
from narrator.game.cues import PASS, Ask, Cue, Happened, News, Say, Whisper, say
from narrator.saving.session import Session
from narrator.script import narration
from narrator.script.lines import PublicLine, public
from narrator.script.phrases import COMMANDS, MAX_ANSWER_CHARACTERS
from narrator.script.wording import Script

_MAX_LINE_BYTES = 4 * MAX_ANSWER_CHARACTERS + 8


class JsonModerator:
    def __init__(self, session: Session, script: Script, into: IO[bytes], out: IO[bytes]) -> None:
        self._session, self._script, self._in, self._out = session, script, into, out
        self._transcript = narration.Transcript()

    def run(self) -> None:
        """Until the game or the input ends."""
        if not self._session.game.state.agenda:
            self._print(type="event", id="end", winner=self._session.game.state.winner)
        while (cue := self._session.next()) is not None:
            if not isinstance(cue, Ask):
                self._tell(cue)
            elif not self._ask(cue):
                return

    def _tell(self, cue: Cue) -> None:
        match cue:
            case Say():
                self._transcript.add(self._say(cue))
            case Happened():
                self._print(type="event", id=cue.id, **cue.details)
            case Whisper():
                text = self._script.secret(cue).text
                self._print(type="secret", id=cue.id, to=cue.to, value=cue.value, text=text)
            case News():
                for whisper in cue.whispers:
                    self._tell(whisper)

    def _ask(self, ask: Ask) -> bool:
        if not ask.secret:
            self._tell(narration.question(ask))
        if ask.feint:
            self._session.game.answer(PASS)
        choices = (*ask.seats, *ask.gifts, *ask.words, *ask.claims)
        while self._session.game.ask:
            self._print(type="ask", id=ask.id, to=ask.to, secret=ask.secret, choices=choices)
            if (typed := self._read_line()) is None:
                return False
            try:
                self._take(ask, typed)
            except Refused as refusal:
                line = self._script.public(f"refused.{refusal.reason}", refusal.details)
                self._print(type="refused", text=line.text)
        if not ask.secret:
            self._transcript.answered()
        return True

    def _take(self, ask: Ask, typed: str) -> None:
        word, seats = answer = narration.read(self._script, typed)
        if word not in COMMANDS or word in ORDERS or seats:
            self._session.answer(answer)
        elif word == "undo":
            self._session.undo()
            if not ask.secret:
                self._say(say("command.undone"))
        elif word in ("repeat", "earlier"):
            for line in self._transcript.recall(earlier=word == "earlier"):
                self._speak(line)
        elif word == "help":
            self._say(say("help.typed"))
        else:
            for reply in narration.reply_to(word, self._session.view):
                self._say(reply)

    def _read_line(self) -> str | None:
        line = rest = self._in.readline(_MAX_LINE_BYTES)
        while len(rest) >= _MAX_LINE_BYTES and not rest.endswith(b"\n"):
            rest = self._in.readline(1 << 16)
        return line.decode(errors="replace").rstrip("\r\n") if line else None

    def _say(self, cue: Say) -> PublicLine:
        return self._speak(self._script.public(*cue, self._session.game.state.night))

    def _speak(self, line: PublicLine) -> PublicLine:
        self._print(type="say", id=public(line).id, text=line.text)
        return line

    def _print(self, **fields: Any) -> None:
        self._out.write(json.dumps(fields, ensure_ascii=False).encode() + b"\n")
        self._out.flush()
