"""`narrator demo`."""

from collections.abc import Iterable
from contextlib import closing
from pathlib import Path

import click

from narrator.bots.demo import Moment, moments
from narrator.cli.options import DECK, with_config
from narrator.devices.inbox import WallClockInbox
from narrator.devices.silence import Silence
from narrator.devices.voice.loudspeaker import open_loudspeaker
from narrator.devices.voice.recording import Recording
from narrator.script.lines import PublicLine
from narrator.script.wording import Script
from narrator.settings.dealer import cards_for, setup_for
from narrator.settings.language import script_for
from narrator.settings.layers import changed
from narrator.settings.schema import NO_DEVICE, Config
from narrator.table.devices import Devices
from narrator.table.room import Room

PLAYERS = 8


@click.command("demo")
@with_config(*DECK, "language", "pack", "voice")
@click.option("--wav", type=click.Path(path_type=Path), help="Record it, in place of playing it.")
def command(config: Config, wav: Path | None) -> None:
    """Hear the moderator run a game among simulated players. Nothing is saved."""
    script = script_for(config)
    game = moments(
        setup_for(config if cards_for(config) else changed(config, players=PLAYERS)), script
    )
    if wav:
        with Recording(wav, language=script.language, voice=config.voice) as recording:
            _record(game, recording)
        return
    inbox = WallClockInbox()
    if config.speaker == NO_DEVICE:
        _play(game, Devices(inbox, Silence(inbox.post)), config, script)
        return
    speaker = open_loudspeaker(
        inbox.post, language=script.language, voice=config.voice, device=config.speaker
    )
    with closing(speaker):
        _play(game, Devices(inbox, speaker), config, script)


def _record(game: Iterable[Moment], recording: Recording) -> None:
    for moment in game:
        if isinstance(moment, PublicLine):
            click.echo(moment.text)
            recording.say(moment)
        elif isinstance(moment, str):
            recording.ambience(moment == "night")
            recording.sound(moment)
        else:
            recording.pause(moment)


class _Printer:
    def caption(self, line: PublicLine) -> None:
        click.echo(line.text)

    def update(self, view: object) -> None: ...

    def echo(self, typed: str) -> None: ...


def _play(game: Iterable[Moment], devices: Devices, config: Config, script: Script) -> None:
    devices.console = _Printer()
    room, loudspeaker, whole = Room(devices, config, script), devices.loudspeaker, list(game)
    loudspeaker.prepare(moment for moment in whole if isinstance(moment, PublicLine))
    for moment in whole:
        if isinstance(moment, PublicLine):
            room.announcer.say(moment)
            room.announcer.give_notices()
        elif isinstance(moment, str):
            loudspeaker.ambience(moment == "night")
            loudspeaker.sound(moment)
        elif loudspeaker.working:
            room.inputs.wait(moment)
