"""The spoken menu during a game. An item keeps its number, so that a printed card stays true."""

from collections.abc import Sequence

from narrator.game.cues import ORDERS, Answer, Say, say
from narrator.script.commands import REMINDERS
from narrator.script.lines import PrivateLine
from narrator.script.sentences import ABOUT
from narrator.table.dialogue.commands import DealAbandoned, adjust_sound
from narrator.table.dialogue.conversation import Conversation
from narrator.table.dialogue.long_menus import Item, pick_item
from narrator.table.dialogue.question import Question

GAME_MENU = (
    *("repeat", "earlier", "status", "help", "undo", "pause", "more_time", "sound", "discipline"),
    *("roles", "my_role", "roll_call", "explode", "duel", "stop", "questions", "withdraw"),
    *("deal_again", "set_up"),
)
# These are offered when the deal or a call goes wrong.
DEAL_TROUBLE_MENU = ("try_again", "deal_again", "set_up")
MISSING_PLAYER_MENU = ("try_again", "go_on_without")
QUESTION_MENU = (
    *("status", "who_sheriff", "whose_turn", "time_left", "last_vote", "earlier_vote", ABOUT),
    "how_to_win",
)
SOUND_MENU = (
    *("louder", "softer", "faster", "slower", "earpiece_faster", "earpiece_slower", "verbosity"),
    "sound_check",
)
_EARPIECE_ITEMS = ("earpiece_faster", "earpiece_slower")
DISCIPLINE_MENU = (*REMINDERS, *ORDERS)


def choose(
    conversation: Conversation, title: Say, items: Sequence[str], hidden: Sequence[str] = ()
) -> str | None:
    term = conversation.room.script.term
    shown = {n: term(f"menu.{item}") for n, item in enumerate(items, 1) if item not in hidden}
    number = conversation.pick(title, shown)
    return items[number - 1] if number else None


def pick_label(conversation: Conversation, title: str, labels: Sequence[str]) -> int | None:
    """The index of the label that was picked, which is then said back."""
    number = conversation.pick(say("menu.topic", label=title), dict(enumerate(labels, 1)))
    if number:
        conversation.room.say("menu.chosen", label=labels[number - 1])
    return number - 1 if number else None


def game_menu(conversation: Conversation, question: Question) -> Answer | None:
    offered, view = (*question.words, *question.calls), conversation.room.screens.view
    is_dealing = view is not None and view.night == 0
    available = {
        **{answer: answer in offered for answer in ("roll_call", "explode", "duel", "withdraw")},
        "more_time": question.timer is not None,
        "my_role": conversation.remind is not None,
        "undo": conversation.in_play,
        "discipline": conversation.in_play,
        "deal_again": is_dealing,
        "set_up": is_dealing,
    }
    hidden = [item for item, is_available in available.items() if not is_available]
    item = choose(conversation, say("menu.main"), GAME_MENU, hidden)
    if item == "discipline":
        item = choose(conversation, say("menu.discipline"), DISCIPLINE_MENU)
    if item in ORDERS:
        if seat := conversation.pick_seat():
            return Answer(item, (seat,))
    elif item == "sound":
        sound_menu(conversation)
    elif item == "questions":
        return _question_menu(conversation)
    elif item == "stop":
        conversation.offer_to_stop()
    elif item in ("deal_again", "set_up"):
        if conversation.confirm_by_key(say("deal.give_up"), in_menu=True):
            raise DealAbandoned(to_set_up=item == "set_up")
    elif item:
        return Answer(item)
    return None


def choose_way_out(conversation: Conversation, trouble: Say, items: Sequence[str]) -> str | None:
    """The trouble is heard first, so that a latecomer's seat number is not taken for an item."""
    conversation.room.announcer.say_in_full(trouble)
    return choose(conversation, say("menu.trouble"), items)


def offer_new_deal(conversation: Conversation, trouble: Say) -> None:
    """Raises `DealAbandoned`, unless the table would try this deal once more."""
    item = choose_way_out(conversation, trouble, DEAL_TROUBLE_MENU)
    if item in ("deal_again", "set_up"):
        raise DealAbandoned(to_set_up=item == "set_up")


def sound_menu(conversation: Conversation) -> None:
    room = conversation.room
    earpiece = room.devices.earpiece
    hidden = [] if earpiece else list(_EARPIECE_ITEMS)
    hidden += [] if conversation.sound_check.is_possible else ["sound_check"]
    while item := choose(conversation, say("menu.sound"), SOUND_MENU, hidden):
        if item == "sound_check":
            conversation.sound_check.run()
            return
        if item == "verbosity":
            brief = room.config.verbosity == "beginner"
            room.preferences.keep(verbosity="brief" if brief else "beginner")
            room.say("command.brief" if brief else "command.beginner")
            continue
        adjust_sound(room, item)
        if earpiece and item in _EARPIECE_ITEMS:
            earpiece.show(PrivateLine("sample", room.script.private("sample"), passing=True))


def _question_menu(conversation: Conversation) -> Answer | None:
    room, view = conversation.room, conversation.room.screens.view
    item = choose(conversation, say("menu.questions"), QUESTION_MENU)
    if view and item == "earlier_vote":
        days = {n: room.script.term("title.day", number=n) for n in range(1, view.night + 1)}
        day = conversation.pick(say("menu.which_day"), days) if days else None
        return Answer("last_vote", (day,)) if day else None
    if view and item == ABOUT:
        roles = enumerate(dict.fromkeys(view.cards), 1)
        items = [Item(role, number, room.script.term(f"role.{role}")) for number, role in roles]
        picked = pick_item(conversation, say("menu.which_role"), items)
        return Answer(f"{ABOUT} {picked.id}") if picked else None
    return Answer(item) if item else None
