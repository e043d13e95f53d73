"""Synthetic table talk: model-written sentences, full of seat numbers, that answer no question."""

from collections.abc import Callable

import numpy as np

from narrator.bench.clips import LabelledClip, in_room, levelled
from narrator.devices.audio import samples
from narrator.devices.hearing.sound import RATE, Samples, resample

RenderSpeech = Callable[[str], Samples]  # It turns text into sound at the voices' sample rate.

PAUSE_SECONDS = (0.3, 1.1)
SENTENCES = (
    "I checked player seven last night, and he is a wolf.",
    "Three, you have been very quiet today.",
    "Why would four vote for nine if they were on the same side?",
    "No, that is not what I said.",
    "I trust two, five and eleven.",
    "If we get this wrong, there are only six of us left.",
    "Yes, but twelve claimed to be the Seer first.",
    "My vote is probably going to number eight.",
    "Ten and one have been defending each other all game.",
    "Look at how fast thirteen changed her story.",
    "Somebody saved six, so the Witch has one potion left.",
    "It has to be either fourteen or twenty.",
    "Seven, eight, nine: one of those three is lying.",
    "I would rather pass than hang the Hunter.",
    "Wait, who did player two point at?",
    "The moderator said that five died in the night.",
    "Well, I am just a villager, and I have no idea.",
    "Do not give the badge to number four.",
    "Could you repeat what you said about fifteen?",
    "Twenty one voted with the wolves twice.",
    "I am not done yet, let me finish.",
    "Nine? Really? After everything he told us?",
    "We should ask the moderator to repeat the result.",
    "There were three votes for ten and two for one.",
    "Honestly, thirty seems fine to me.",
    "Not seven. Anyone but seven.",
    "If I die tonight, go after player three.",
    "Okay, so that leaves one, six and twelve.",
    "She said yes, and then she said no.",
    "Eleven is the Guard, I am almost sure of it.",
    "The moderator paused the game while eight was talking.",
    "Think about it. Who gains if two is gone?",
    "Player five, tell us why you followed sixteen.",
    "That makes no sense at all.",
    "I had four down as good until that speech.",
    "Nobody believes you, eighteen.",
)


def table_talk(render: RenderSpeech) -> Samples:
    """The sentences in one voice, with uneven pauses."""
    random = np.random.default_rng(0)
    parts = []
    for sentence in SENTENCES:
        spoken = levelled(resample(render(sentence), samples.RATE))
        parts.append(np.pad(spoken, (0, round(random.uniform(*PAUSE_SECONDS) * RATE))))
    return in_room(LabelledClip("table talk", np.concatenate(parts), None))
