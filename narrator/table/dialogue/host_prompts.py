"""A question of the box as the host's page shows it, so that nobody has to go to the keys."""

from dataclasses import replace

from narrator.script.wording import Script
from narrator.table.dialogue.prompts import page_text
from narrator.table.dialogue.question import Question
from narrator.table.page_views import HostPrompt, Option, Prompt
from narrator.table.room import Room

# By a question's hint, the answers that have a button worded for the host, as `host.HINT.ANSWER`.
# Any other question offers its own words.
HOST_ANSWERS = {
    "begin": ("done", "teach", "menu"),
    "after": ("rematch", "story", "done"),
    "speech": ("done",),
    "discussion": ("done",),
    "gather": ("done",),
    "objection": (),
    "paused": ("resume",),
    "list": ("done",),
    "result": ("pass", "roll_call"),
    "name": ("pass",),
    "who_left": ("pass",),
    "menu": ("pass",),
    "menu_seat": ("pass",),
}
_GRAVE = {("after", "done"), ("who_left", "pass"), ("discussion", "done")}


def host_prompt(room: Room, question: Question, in_play: bool) -> HostPrompt:
    """`in_play` is true while the game has a question open, which a command may interrupt."""
    view, is_plain = room.screens.view, not (question.in_menu or room.privacy.keys_are_secret)
    offered = {
        "undo": is_plain and in_play and bool((view and view.can_undo) or question.corrects),
        "more_time": question.timer is not None,
        "repeat": is_plain,
        "remove": is_plain and in_play and question.of_game,
        "quit": is_plain,
    }
    commands = tuple(command for command, is_offered in offered.items() if is_offered)
    return HostPrompt(_prompt(room, question), commands)


def _prompt(room: Room, question: Question) -> Prompt:
    line = room.announcer.worded(question.cue)
    text = line.heading or page_text(line)
    if question.asked_of and (own := question.prompts.get(question.asked_of)):
        return _in_place_of_player(room, replace(own, text=text), question.asked_of)
    items = tuple(Option(str(number), label) for number, label in line.items)
    seats = question.seats or _living(room, question)
    return Prompt(
        line.id,
        text,
        (*items, *_buttons(room.script, question)),
        seats,
        most=len(seats) if question.several else 1,
    )


def _in_place_of_player(room: Room, own: Prompt, seat: int) -> Prompt:
    """A player who can answer for himself may be skipped, but nothing is chosen in his name."""
    can_pass = any(option.answer == "pass" for option in own.options)
    if not (can_pass and seat in room.authority.with_own_station()):
        return own
    return Prompt(own.id, own.text, (Option("pass", room.script.term("host.skip"), grave=True),))


def _living(room: Room, question: Question) -> tuple[int, ...]:
    if not (question.numbers and question.takes_names):
        return ()
    view = room.screens.view
    return view.alive if view else tuple(range(1, question.numbers + 1))


def _buttons(script: Script, question: Question) -> list[Option]:
    hint = question.hint
    if hint not in HOST_ANSWERS:
        return [Option(word, script.term(f"button.{word}")) for word in question.words]
    return [
        Option(answer, script.term(f"host.{hint}.{answer}"), grave=(hint, answer) in _GRAVE)
        for answer in HOST_ANSWERS[hint]
    ]
