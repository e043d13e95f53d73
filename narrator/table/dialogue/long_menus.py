"""Menus with too many items to hear at once. Groups are read out, and any item can be named."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass, replace
from itertools import count

from narrator.game.answers import Refused
from narrator.game.cues import PASS, Answer, Say, say
from narrator.script.expected import MENU
from narrator.script.lines import PublicLine
from narrator.table.dialogue.conversation import Conversation
from narrator.table.dialogue.question import Question, Reply

MOST_READ_OUT = 15  # Any further items wait behind "more".
# Where items keep their numbers at every level, their groups are numbered from here at the least.
_FIRST_GROUP_NUMBER = 41


@dataclass(frozen=True)
class Item:
    id: str
    number: int
    label: str
    names: tuple[str, ...] = ()  # It can be picked by these as well as by its label.
    shown: str = ""  # A screen has room for this longer label.


def pick_item(
    conversation: Conversation, title: Say, items: Sequence[Item], unlisted: Sequence[Item] = ()
) -> Item | None:
    """None leads back out. An unlisted item is picked by name, or by a number that is free."""
    highest = max((item.number for item in (*items, *unlisted)), default=0)
    more = Item("", highest + 1, conversation.room.script.term("menu.more"))
    start = 0
    while True:
        page = items[start : start + MOST_READ_OUT]
        listed = [*page, more] if len(items) > MOST_READ_OUT else page
        picked = _pick(conversation, title, listed, [*items, *unlisted])
        if picked is not more:
            return picked
        start = start + MOST_READ_OUT if start + MOST_READ_OUT < len(items) else 0


def pick_from_groups(
    conversation: Conversation,
    title: Say,
    groups: Mapping[str, Sequence[Item]],
    *,
    before: Sequence[Item] = (),
    numbers_are_shared: bool = True,
) -> Item | None:
    """`groups` goes by label. An empty one is left out, and keeps its number.

    If `numbers_are_shared`, no two items have the same number, so it picks one at any level.
    """
    every = [*before, *(item for items in groups.values() for item in items)]
    first = max([_FIRST_GROUP_NUMBER, *(i.number + 1 for i in every)]) if numbers_are_shared else 1
    headings = [Item("", n, label) for n, label in enumerate(groups, first) if groups[label]]
    unlisted = every if numbers_are_shared else [replace(item, number=0) for item in every]
    while (picked := pick_item(conversation, title, [*before, *headings], unlisted)) in headings:
        assert picked
        topic = say("menu.topic", label=picked.label)
        if item := pick_item(conversation, topic, groups[picked.label], unlisted):
            return item
    return picked


def ask_number(conversation: Conversation, cue: Say, highest: int) -> int | None:
    """From 1 to `highest`. Returns None for 0 or for the menu key."""
    return _ask(conversation, cue, range(1, highest + 1), {}).seat


def _pick(
    conversation: Conversation, title: Say, listed: Sequence[Item], others: Sequence[Item]
) -> Item | None:
    room, term = conversation.room, conversation.room.script.term
    spoken = term("list.space").join(
        term("menu.item", number=item.number, label=item.label) for item in listed
    )
    heading = room.announcer.worded(title).text
    line = room.announcer.worded(say("menu.list", title=heading, items=spoken))
    shown = tuple((item.number, item.shown or item.label) for item in listed)
    every = [*others, *listed]  # Where a name or a number is used twice, the listed item has it.
    by_number = {item.number: item for item in every if item.number}
    # A name stands for a word of its own, since a language has words for only so many numbers.
    by_word = {f"item_{place}": item for place, item in enumerate(every)}
    names = {name: word for word, item in by_word.items() for name in (*item.names, item.label)}
    answer = _ask(conversation, replace(line, heading=heading, items=shown), [*by_number], names)
    return by_number[answer.seat] if answer.seat else by_word.get(answer.word)


def _ask(
    conversation: Conversation,
    cue: Say | PublicLine,
    numbers: Sequence[int],
    names: Mapping[str, str],
) -> Answer:
    def check(reply: Reply) -> Answer:
        answer = reply.answer
        if answer in (Answer("menu"), PASS, Answer(seats=(0,))):
            return PASS
        is_number = not answer.word and len(answer.seats) == 1 and answer.seat in numbers
        if not (is_number or answer.word in names.values()):
            raise Refused("not_an_answer")
        return answer

    # Higher numbers than the language can count to are keyed or typed.
    has_no_word = next(n for n in count(1) if n not in conversation.room.script.phrases.numbers)
    question = Question(
        cue,
        hint="menu",
        topics=(MENU,),
        words=("menu", "pass"),
        numbers=min(max(numbers, default=1), has_no_word - 1),
        named_words=names,
        takes_names=False,
        check=check,
        in_menu=True,
    )
    return conversation.ask(question).answer
