"""The spoken menu during a game. An item keeps its number, so that a printed card stays true."""

from collections.abc import Callable, Sequence

from narrator.game.claims import ORDERS
from narrator.game.cues import Answer, say
from narrator.script.lines import PrivateLine
from narrator.script.narration import REMINDERS
from narrator.table.questions import Question
from narrator.table.room import Stopped
from narrator.table.talk import Talk

GAME_MENU = (
    *("repeat", "earlier", "status", "help", "undo", "pause", "more_time", "sound", "discipline"),
    *("roles", "my_role", "roll_call", "explode", "duel", "stop"),
)
SOUND_MENU = (
    *("louder", "softer", "faster", "slower", "earpiece_faster", "earpiece_slower", "verbosity"),
)
DISCIPLINE_MENU = (*REMINDERS, *ORDERS)


def choose(talk: Talk, title: str, items: Sequence[str], hidden: Sequence[str] = ()) -> str | None:
    term = talk.room.script.term
    shown = {n: term(f"menu.{item}") for n, item in enumerate(items, 1) if item not in hidden}
    number = talk.pick(say(f"menu.{title}"), shown)
    return items[number - 1] if number else None


def game_menu(
    talk: Talk, question: Question, remind: Callable[[int], None] | None
) -> Answer | None:
    """`remind` shows a seat its role again, where the box has dealt."""
    offered = (*question.words, *question.calls)
    hidden = [item for item in ("roll_call", "explode", "duel") if item not in offered]
    hidden += ["more_time"] * (not question.timer) + ["my_role"] * (not remind)
    hidden += ["undo", "discipline"] * (not talk.in_play)
    item = choose(talk, "main", GAME_MENU, hidden)
    if item == "discipline":
        item = choose(talk, "discipline", DISCIPLINE_MENU)
    if item in (*ORDERS, "my_role"):
        if (seat := talk.pick_seat()) and item in ORDERS:
            return Answer(item, (seat,))
        if seat and remind:
            remind(seat)
    elif item == "sound":
        sound_menu(talk)
    elif item == "stop":
        offer_to_stop(talk)
    elif item:
        return Answer(item)
    return None


def sound_menu(talk: Talk) -> None:
    room = talk.room
    earpiece = room.devices.earpiece
    hidden = () if earpiece else ("earpiece_faster", "earpiece_slower")
    while item := choose(talk, "sound", SOUND_MENU, hidden):
        if item == "verbosity":
            talk.keep(verbosity="brief" if room.config.verbosity == "beginner" else "beginner")
            room.hinted.clear()
            room.say(f"command.{room.config.verbosity}")
            continue
        talk.turn_dial(item)
        if earpiece and item.startswith("earpiece"):
            earpiece.show(PrivateLine("sample", room.script.private("sample"), passing=True))


def offer_to_stop(talk: Talk) -> None:
    box = talk.room.config.box
    if talk.confirm_by_key(say("stop.box" if box else "stop.program"), in_menu=True):
        talk.room.say("stop.switching_off" if box else "stop.goodbye")
        raise Stopped(power_off=box)
