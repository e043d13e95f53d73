"""What an open question can be answered with. It is all that the parser knows of the game."""

from dataclasses import dataclass

from narrator.game.cues import Ask, AskKind

# Several questions share each of these topics. Any other topic is a question's id.
SPEECH, VOTE, VOTE_RESULT, READY, MENU = "speech", "vote", "vote.result", "ready", "menu"
DISCUSSION = "discussion"
OBJECT = "object"  # A player says this to show a card in the pause before an exile.
EVERYONE = "everyone"  # It stands for all the seats on offer, where all may be named.
LIST_WORDS = ("done", "pass", "no", "yes")  # A list of seats may be answered with these too.
_SPEECH_KINDS = (AskKind.SPEECH, AskKind.LAST_WORDS)


@dataclass(frozen=True)
class Expected:
    topics: tuple[str, ...] = ()  # The sentences under these names apply, the first one foremost.
    words: tuple[str, ...] = ()
    numbers: int = 0  # This is the highest number that may be said.
    several: bool = False
    calls: tuple[str, ...] = ()  # These answers need the moderator's name before them.
    players: int = 0
    labels: tuple[tuple[str, int | str], ...] = ()  # A menu's item may be named, not numbered.
    corrects: "Expected | None" = None  # A read-back may be told another answer to this question.
    is_list: bool = False  # The answer is usually several seats, with pauses between them.
    secret: bool = False
    beside_seats: tuple[str, ...] = ()  # These words may come with a seat, as a gift does.
    takes_card: bool = False  # A role's name is an answer, and not a question about the role.
    is_read_back: bool = False  # A slip can still be put right after the moderator's reply.
    takes_names: bool = True  # It is false where a number is a count or an item, and not a seat.

    @property
    def is_speech(self) -> bool:
        return SPEECH in self.topics

    @property
    def talk_topic(self) -> str | None:
        """While people talk, "done" is said to the moderator in the sentences of this topic."""
        return next((topic for topic in self.topics if topic in (SPEECH, DISCUSSION)), None)


def topics_of(ask: Ask) -> tuple[str, ...]:
    if ask.kind in _SPEECH_KINDS:
        return (SPEECH,)
    if ask.kind is AskKind.DISCUSSION:
        return (DISCUSSION,)
    if ask.words == ("done",):
        return (READY,)
    return (VOTE,) if ask.kind is AskKind.BALLOT else (ask.id,)


def expected_for(ask: Ask, players: int) -> Expected:
    """What a typed answer to one of the rules' questions may be."""
    return Expected(
        topics_of(ask),
        words=(*ask.words, *ask.gifts, *(("yes",) if ask.kind is AskKind.VOLUNTEERS else ())),
        numbers=players if ask.seats else 0,
        several=ask.most > 1,
        calls=ask.claims,
        players=players,
        secret=ask.secret,
        beside_seats=ask.gifts,
        takes_card=bool(ask.cards),
    )
