"""One night with nothing at stake: real turns on the real stations, and then every secret told."""

from contextlib import suppress
from dataclasses import replace

from narrator.game.engine import Setup
from narrator.game.story import practice_story
from narrator.saving.session import Session
from narrator.settings.dealer import rematch_settings, setup_for
from narrator.settings.layers import changed
from narrator.settings.schema import Config
from narrator.table.dialogue.commands import DealAbandoned
from narrator.table.dialogue.conversation import Conversation
from narrator.table.moderator import Moderator


def practice_setup(config: Config, real: Setup) -> Setup:
    """The cards are shuffled anew, or a seed or a fixed deal would give the real game away."""
    setup = setup_for(changed(config, **rematch_settings(config, real), seed=None))
    # Without an election, dawn names the dead at once.
    return replace(setup, rules=setup.rules.changed({"sheriff": False}))


def practise(conversation: Conversation, session: Session) -> None:
    room = conversation.room
    room.say("practice.begins")
    left_out = ("opening.deck", "opening.spare", "opening.rules")
    moderator = Moderator(conversation, session, left_out=left_out)
    with suppress(DealAbandoned):
        moderator.run(practice=True)
        room.say("practice.reveal")
        room.announcer.recite(practice_story(session.game))
    room.screens.forget_game()
    room.screens.update()
    room.say("practice.over")
