"""Opening the real devices that the settings name, and closing them whatever happens."""

import shlex
from contextlib import ExitStack, closing
from pathlib import Path

import click

from narrator import paths
from narrator.box.power import power_off
from narrator.errors import UserError
from narrator.hearing.ears import open_ears
from narrator.script.wording import Script
from narrator.session import Session, latest_game
from narrator.settings import NO_DEVICE, Config
from narrator.stations.hardware import open_hardware
from narrator.stations.terminal import open_terminal
from narrator.table.devices import Devices, Silence, WallClockInbox
from narrator.table.evening import Evening
from narrator.table.room import Room, Stopped
from narrator.voice.earpiece import open_earpiece
from narrator.voice.loudspeaker import open_loudspeaker


def host_evening(
    config: Config, script: Script, journal: Path | None, resumed: Session | None = None
) -> None:
    if journal and journal.exists() and journal.stat().st_size:
        raise UserError(f"{journal}: already exists; continue it with `narrator resume`")
    evening, switch_off = None, False
    try:
        with ExitStack() as opened:
            evening = Evening(Room(open_devices(config, script, opened), config, script), journal)
            evening.run(resumed)
    except Stopped as stopped:
        switch_off = stopped.power_off
    except KeyboardInterrupt:
        pass
    if evening and evening.session:
        path = evening.session.journal.path
        command = "narrator resume"
        command += "" if path == latest_game() else f" --journal {shlex.quote(str(path))}"
        click.echo(script.term("saved", command=command))
    if switch_off and not power_off():
        # The service then starts narrator again, which shows the table that the box is still on.
        raise UserError("the system refused to power off; run `narrator service install` again")


def open_devices(config: Config, script: Script, opened: ExitStack) -> Devices:
    inbox = WallClockInbox()
    devices = Devices(inbox, Silence(inbox.post))
    if config.phones:
        from narrator.phones.server import open_phones

        keys = paths.home() / "phones.json"
        phones = open_phones(inbox.post, host=config.host, port=config.port, keys=keys)
        devices.phones = opened.enter_context(closing(phones))
        if not (config.plain or config.box):
            click.echo(phones.qr_text())
        for page in ("", "table"):
            click.echo(f"{phones.address}/{page}#{phones.room_code}")

    audio = opened.enter_context(ExitStack())

    def open_audio(language: str) -> None:
        audio.close()
        own = language == script.language  # a named voice or model belongs to its language
        if config.speaker != NO_DEVICE:
            voice = config.voice if own else None
            speaker = open_loudspeaker(
                inbox.post, language=language, voice=voice, device=config.speaker
            )
            devices.loudspeaker = audio.enter_context(closing(speaker))
        if config.earpiece not in (None, NO_DEVICE):
            earpiece = open_earpiece(inbox.post, language=language, device=str(config.earpiece))
            devices.earpiece = audio.enter_context(closing(earpiece))
        if config.microphone != NO_DEVICE:
            model = config.vosk_model if own else None
            ears = open_ears(inbox.post, language=language, model=model, device=config.microphone)
            devices.ears = audio.enter_context(closing(ears))

    open_audio(script.language)
    devices.change_language = open_audio

    hardware = opened.enter_context(closing(open_hardware(inbox.post, config)))
    devices.displays, devices.pad_count = hardware.outputs, lambda: hardware.pad_count
    devices.keys_work = lambda: hardware.has_keys
    devices.has_keypad = config.keypad != "none" or config.number_pads or bool(config.buttons)
    if not config.box:
        terminal = opened.enter_context(closing(open_terminal(inbox.post, plain=config.plain)))
        devices.console, devices.displays = terminal, (terminal, *devices.displays)
    return devices
