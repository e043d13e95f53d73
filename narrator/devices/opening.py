"""Opening the real devices that the settings name."""

from collections.abc import Callable
from contextlib import ExitStack, closing
from dataclasses import dataclass

import click

from narrator.common import paths
from narrator.devices.audio.microphone import Microphone, MicrophoneFactory
from narrator.devices.audio.output import PlaybackObserver
from narrator.devices.hearing.ears import open_ears
from narrator.devices.inbox import WallClockInbox
from narrator.devices.silence import Silence
from narrator.devices.stations.hardware import open_hardware
from narrator.devices.stations.terminal import open_terminal
from narrator.devices.voice.earpiece import open_earpiece
from narrator.devices.voice.loudspeaker import open_loudspeaker
from narrator.devices.voice.speech_sounds import speech_sounds
from narrator.script.wording import Script
from narrator.settings.schema import NO_DEVICE, Config
from narrator.table.devices import Devices


@dataclass(frozen=True)
class AudioHooks:
    """Ways to measure the sound devices. The defaults do nothing, and a game uses those."""

    speaker_observer: PlaybackObserver | None = None
    make_microphone: MicrophoneFactory = Microphone
    on_model_loaded: Callable[[], None] = lambda: None


NO_HOOKS = AudioHooks()


def open_devices(
    config: Config, script: Script, opened: ExitStack, hooks: AudioHooks = NO_HOOKS
) -> Devices:
    """Every device is closed when `opened` closes."""
    inbox = WallClockInbox()
    devices = Devices(inbox, Silence(inbox.post), sounds_of=speech_sounds)
    show: Callable[[str], None] = click.echo

    def start_phones(host: str, port: int) -> None:
        from narrator.devices.phones.opening import open_phones

        credentials_file = paths.home() / "phones.json"
        phones = open_phones(inbox.post, host=host, port=port, credentials_file=credentials_file)
        devices.phones = opened.enter_context(closing(phones))
        if not (config.plain or config.box):
            show(phones.qr_text())
        for page in ("", "table", "host"):
            show(f"{phones.address}/{page}#{phones.room_code}")

    devices.start_phones = start_phones
    if config.phones:
        start_phones(config.host, config.port)

    audio = opened.enter_context(ExitStack())

    def open_audio(language: str) -> None:
        audio.close()
        # The voice and model in the settings apply only to the starting language.
        own = language == script.language
        if config.speaker != NO_DEVICE:
            voice = config.voice if own else None
            speaker = open_loudspeaker(
                inbox.post,
                language=language,
                voice=voice,
                device=config.speaker,
                observer=hooks.speaker_observer,
            )
            devices.loudspeaker = audio.enter_context(closing(speaker))
        if config.earpiece not in (None, NO_DEVICE):
            earpiece = open_earpiece(inbox.post, language=language, device=str(config.earpiece))
            devices.earpiece = audio.enter_context(closing(earpiece))
        if config.microphone != NO_DEVICE:
            model = config.vosk_model if own else None
            ears = open_ears(
                inbox.post,
                language=language,
                model=model,
                device=config.microphone,
                make_microphone=hooks.make_microphone,
                on_model_loaded=hooks.on_model_loaded,
            )
            devices.ears = audio.enter_context(closing(ears))

    open_audio(script.language)
    devices.change_language = open_audio

    hardware = opened.enter_context(closing(open_hardware(inbox.post, config)))
    devices.displays, devices.pad_count = hardware.outputs, lambda: hardware.pad_count
    devices.pad_is_plugged = hardware.pad_is_plugged
    devices.keys_work = lambda: hardware.has_keys
    devices.has_keypad = config.keypad != "none" or config.number_pads or bool(config.buttons)
    if not config.box:
        terminal = opened.enter_context(closing(open_terminal(inbox.post, plain=config.plain)))
        devices.console, devices.displays = terminal, (terminal, *devices.displays)
        devices.keys_are_scripted = terminal.is_scripted and not devices.has_keypad
        show = terminal.print
    return devices
