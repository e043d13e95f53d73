"""Running the real moderator for the benchmark and the demo, which need not know its parts."""

from collections.abc import Callable
from contextlib import closing, suppress

from narrator.game.cues import Answer, Ask
from narrator.game.engine import Game
from narrator.saving.session import Session
from narrator.script.wording import Script
from narrator.settings.dealer import setup_for
from narrator.settings.schema import Config
from narrator.settings.sources import SettingSources
from narrator.table.devices import Devices
from narrator.table.dialogue.conversation import Conversation
from narrator.table.evening import Evening
from narrator.table.moderator import Moderator
from narrator.table.room import Room
from narrator.table.room.inputs import Stopped


def moderate_evening(devices: Devices, config: Config, script: Script) -> None:
    """Start with the welcome, as `narrator play` does once its devices are open."""
    with suppress(Stopped):
        Evening(Room(devices, config, script), SettingSources()).run()


def game_moderator(devices: Devices, config: Config, script: Script) -> Callable[[Session], None]:
    """Return a function that moderates a session until it ends or is stopped, and closes it."""
    conversation = Conversation(Room(devices, config, script))

    def moderate(session: Session) -> None:
        with closing(session), suppress(Stopped):
            Moderator(conversation, session).run()

    return moderate


def session_at(config: Config, ask_id: str) -> Session:
    """A new game, played without a moderator up to the first question with this id."""
    with closing(Session.start(setup_for(config), None, {})) as early:
        while not (isinstance(cue := early.next(), Ask) and cue.id == ask_id):
            if isinstance(cue, Ask):
                early.answer(quickest_answer(early.game, cue))
    return Session.resume(early.journal.path)


def quickest_answer(game: Game, ask: Ask) -> Answer:
    """The answer that ends the game soonest: kill or exile a good player, and decline the rest."""
    good = [seat for seat in ask.seats if game.state.roles[seat].side != "wolf"]
    if good and ask.id in ("wolves.kill", "exile.vote"):
        return Answer(seats=(good[-1],))
    idle = [word for word in ("done", "pass", "no", *ask.words) if word in ask.words]
    return Answer(idle[0]) if idle else Answer(seats=ask.seats[: ask.fewest])
