"""What screens and phones are shown, worded. Public facts go in, and nothing else."""

from dataclasses import replace

from narrator.game.cues import Ask
from narrator.game.view import PublicView
from narrator.script.wording import Script
from narrator.table.ports import Option, Prompt, SeatView, TableView


def table_view(
    script: Script, view: PublicView | None, players: int, speaker: int | None
) -> TableView:
    seats = range(1, players + 1)
    if not view or not view.night:
        return TableView(script.term("title.setup"), seats=tuple(map(SeatView, seats)))
    stage = "over" if view.over else "night" if view.dark else "day"
    roles = {seat: script.term(f"role.{role}") for seat, role in view.roles.items()}
    return TableView(
        script.term(f"title.{stage}", number=view.night),
        view.dark,
        tuple(
            SeatView(s, s in view.alive, s == view.sheriff, s == speaker, roles.get(s, ""))
            for s in seats
        ),
    )


def buttons(script: Script, *words: str) -> tuple[Option, ...]:
    return tuple(Option(word, script.term(f"button.{word}")) for word in words)


def prompt_for(script: Script, ask: Ask, text: str) -> Prompt:
    gifts = tuple(Option(gift, script.term(f"gift.{gift}")) for gift in ask.gifts)
    # These are not read back, so the page has to ask "are you sure?".
    words = tuple(replace(button, grave=True) for button in buttons(script, *ask.words))
    return Prompt(ask.id, text, words, ask.seats, ask.fewest, ask.most, gifts)
