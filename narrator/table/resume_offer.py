"""Offering the table an unfinished game, before a new one buries it."""

from dataclasses import replace

from narrator.common.errors import UserError
from narrator.game.cues import say
from narrator.saving.folder import latest_game
from narrator.saving.resuming import ResumedGame, resume_game
from narrator.saving.unfinished import (
    UnfinishedGame,
    interrupted_game,
    unfinished_game,
    unfinished_games,
)
from narrator.settings.dealer import cards_for
from narrator.settings.sources import SettingSources
from narrator.table.dialogue.conversation import Conversation
from narrator.table.dialogue.prompts import page_text
from narrator.table.dialogue.question import Question

# The search keeps the table waiting, and the list has to be read aloud.
_GAMES_SEARCHED, _GAMES_LISTED = 20, 5


class ResumeOffer:
    """It is one question, however many games are unfinished. The others are there on request."""

    def __init__(
        self, conversation: Conversation, sources: SettingSources, is_scripted: bool
    ) -> None:
        self._conversation, self._room = conversation, conversation.room
        self._is_scripted = is_scripted and not self._room.config.box  # A box reads no pipe.
        # Names on the command line are those of the new table, and not of the game that is offered.
        flags = {key: value for key, value in sources.flags.items() if key != "names"}
        self._sources = replace(sources, flags=flags)

    def run(self) -> ResumedGame | None:
        if self._is_scripted and cards_for(self._room.config):
            return None
        latest = latest_game()  # A data folder that cannot be read is not one damaged game.
        try:
            game = latest and (unfinished_game(latest) if self._is_scripted else interrupted_game())
        except UserError:
            self._room.say("setup.damaged")
            return None
        if game and game.is_damaged and self._is_scripted:
            self._room.say("setup.damaged")
            return None
        if not (game and (chosen := self._choose(game))):
            return None
        try:
            return resume_game(chosen.path, self._sources, may_recover=chosen.is_damaged)
        except UserError:
            self._room.say("unfinished.cannot_open")
            return None

    def _choose(self, game: UnfinishedGame) -> UnfinishedGame | None:
        recent = [] if self._is_scripted else list(unfinished_games(among_last=_GAMES_SEARCHED))
        while True:
            others = [other for other in recent if other != game][:_GAMES_LISTED]
            if (word := self._ask(game, has_others=bool(others))) != "earlier":
                return game if word == "yes" else None
            labels = {
                item: other.summary(self._room.script) for item, other in enumerate(others, 1)
            }
            if item := self._conversation.pick(say("unfinished.which"), labels):
                game = others[item - 1]
                if not game.is_damaged:
                    return game

    def _ask(self, game: UnfinishedGame, has_others: bool) -> str:
        script, worded = self._room.script, self._room.announcer.worded
        table, stage = game.table(script), game.stage(script)
        if game.is_damaged:
            cues = [say("unfinished.damaged", table=table, stage=stage)]
        else:
            cues = [say("setup.resume"), say("unfinished.about", table=table, stage=stage)]
        if has_others:
            cues.append(say("unfinished.others"))
        # It is all one line, so that "repeat" brings back the whole of it.
        lines = list(map(worded, cues))
        joined = script.term("list.space").join
        text, on_pages = joined(line.text for line in lines), joined(map(page_text, lines))
        question = Question(
            replace(lines[0], text=text, without_keys=on_pages),
            hint="yes_no",
            topics=("setup.resume", "unfinished.others"),
            words=("yes", "no", "earlier") if has_others else ("yes", "no"),
            keys={"2": "earlier"} if has_others else {},
        )
        return self._conversation.ask(question).answer.word
