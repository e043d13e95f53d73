"""Wording the record of a game for the browser pages: its cards, its votes and its ending."""

from collections import Counter
from collections.abc import Iterable
from functools import cached_property

from narrator.game.cues import LineKind, Phase, Say
from narrator.game.record import PastVote, tell_vote
from narrator.script.wording import Script
from narrator.table.page_views import GameRecord, RoleCard, Section, Tally, VoteView
from narrator.table.public_game import PublicGame
from narrator.table.room import Room


def role_card(room: Room, role: str, count: int) -> RoleCard:
    about = room.script.public(f"about.{role}", {}).text
    return RoleCard(role, room.script.term(f"role.{role}"), about, count)


def deck_record(room: Room, cards: Iterable[str], ways_to_win: Iterable[str]) -> GameRecord:
    """What is known before the first night."""
    return GameRecord(
        tuple(role_card(room, role, count) for role, count in Counter(cards).items()),
        tuple(room.script.public(f"win.{way}", {}).text for way in ways_to_win),
    )


def story_sections(script: Script, story: Iterable[Say], title: str = "") -> tuple[Section, ...]:
    """Each heading begins a section. Any lines before the first come under `title`."""
    sections: list[tuple[str, list[str]]] = [(title, [])]
    for cue in story:
        if cue.kind is LineKind.HEADING:
            heading = "title.night" if cue.id == "story.night" else "title.day"
            sections.append((script.term(heading, **cue.details), []))
        else:
            sections[-1][1].append(script.line(cue).text)
    return tuple(Section(heading, tuple(lines)) for heading, lines in sections if lines)


class RecordPages:
    def __init__(self, room: Room, game: PublicGame) -> None:
        self._room, self._game = room, game
        self._counted: dict[int, PastVote] = {}  # It holds a vote whose step has yet to finish.
        self._worded: dict[int, tuple[PastVote, VoteView]] = {}

    def note(self, cue: Say) -> None:
        """The line is about to be said. Nothing changes at night, so no work is done then."""
        is_day = cue.phase is Phase.DAY or cue.kind is LineKind.NIGHTFALL
        if not (is_day and self._room.devices.phones):
            return
        place = self._game.steps_finished
        if place not in self._counted and (vote := self._game.vote_being_counted(cue)):
            self._counted = {place: vote}
        self.update()

    def update(self) -> None:
        room, game = self._room, self._game
        if not room.devices.phones:
            return
        if game.steps_finished not in self._counted:
            self._counted = {}
        votes = game.past_votes() | self._counted
        story = list(game.story())
        outline = (cue for cue in story if cue.kind in (LineKind.HEADING, LineKind.STORY_DEATH))
        room.screens.show_record(
            GameRecord(
                self._deck.deck,
                self._deck.ways_to_win,
                tuple(self._vote(place, vote) for place, vote in votes.items()),
                self._winner(story[-1]) if story else "",
                story_sections(room.script, story),
                story_sections(room.script, outline),
            )
        )

    @cached_property
    def _deck(self) -> GameRecord:
        return deck_record(self._room, self._game.view.cards, self._game.record.ways_to_win)

    def _vote(self, place: int, vote: PastVote) -> VoteView:
        """Finding the totals replays the game, so it is done once for each vote."""
        if place not in self._worded or self._worded[place][0] != vote:
            self._worded[place] = vote, self._word_vote(place, vote)
        return self._worded[place][1]

    def _word_vote(self, place: int, vote: PastVote) -> VoteView:
        term = self._room.script.term
        tallies = (
            Tally(target, term("record.total", count=votes, total=f"{votes:g}"), voters)
            for target, votes, voters in (self._game.totals_at(place) if vote.ballots else ())
        )
        *_, result = tell_vote(vote)
        return VoteView(
            term(f"record.{vote.poll}", number=vote.day),
            tuple(tallies),
            tuple(sorted(voter for voter, target in vote.ballots.items() if target is None)),
            self._room.announcer.worded(result).text,
        )

    def _winner(self, ending: Say) -> str:
        script, term = self._room.script, f"winner.{self._game.view.winner}"
        return script.term(term) if script.has("terms", term) else script.line(ending).text
