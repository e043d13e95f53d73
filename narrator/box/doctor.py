"""The checks of `narrator doctor`. Each opens its part as a game would."""

import shutil
import tempfile
import threading
from collections.abc import Iterator
from contextlib import ExitStack, closing
from queue import Empty, SimpleQueue

from narrator.box.findings import Finding, broken, note, ok
from narrator.common import paths
from narrator.common.errors import UserError
from narrator.common.files import check_folder
from narrator.common.keys import OK
from narrator.devices.audio.microphone import Microphone
from narrator.devices.audio.samples import Samples
from narrator.devices.hearing.model import model_folder, unknown_words
from narrator.devices.models import base_language
from narrator.devices.stations.hardware import Hardware, open_hardware
from narrator.devices.voice.earpiece import open_earpiece
from narrator.devices.voice.loudspeaker import SoundCardLoudspeaker, open_loudspeaker
from narrator.devices.voice.profiles import named
from narrator.script.lines import PrivateLine, PublicLine, Sign
from narrator.script.pack import load_script
from narrator.settings.schema import Config
from narrator.table.events import Event, Fault, Key, Part, Spoken
from narrator.table.ports import PrivateOutput

LEAST_FREE_MB = 50
LISTEN_SECONDS = 3.0
KEY_TEST_IDLE_SECONDS = 30
_SPEECH_SECONDS = 60  # This is long enough for a slow Pi to load a voice.
_SILENCE = 2 / 32768  # A muted or dead microphone gives zeros, give or take the last bit.
_COUNT = "1, 2, 3."  # Digits are used because a voice in any language can say them.


class Doctor:
    def __init__(self, config: Config) -> None:
        self._config = config
        self._opened = ExitStack()
        self._faults: dict[Part, Fault] = {}
        self._keys: SimpleQueue[Key] = SimpleQueue()
        self._spoken = threading.Semaphore(0)
        # This is None unless the loudspeaker is open and working.
        self._loudspeaker: SoundCardLoudspeaker | None = None
        self._outputs: list[PrivateOutput] = []

    def close(self) -> None:
        self._opened.close()

    def examine(self) -> Iterator[Finding]:
        yield from self._speaker()
        if self._config.microphone == "none":
            yield note("microphone", "turned off; answers are keyed")
        else:
            yield from self._microphone()
            yield self._model()
        hardware = self._opened.enter_context(closing(open_hardware(self._post, self._config)))
        yield from self._keys_wired(hardware)
        yield from self._private_outputs(hardware)
        if "portaudio" in self._faults:
            yield broken(self._faults["portaudio"])
        yield _disk()

    def announce(self, findings: list[Finding]) -> None:
        """Say the faults aloud. They are worded only in English, so an English voice is used."""
        if self._loudspeaker and base_language(self._config.language) != "en":
            self._loudspeaker.close()
            self._loudspeaker = self._open_loudspeaker("en", None)
        faults = [finding.spoken for finding in findings if finding.status == "FAULT"]
        for text in faults or ["No faults were found."]:
            self._say(text)

    def test_keys(self) -> Iterator[Key]:
        """Yield presses until OK comes twice in a row. A digit is shown privately as a seat."""
        self._say("Press each key. Press OK twice to finish.")
        last = ""
        while True:
            try:
                press = self._keys.get(timeout=KEY_TEST_IDLE_SECONDS)
            except Empty:
                return
            yield press
            if last == press.key == OK:
                return
            last = press.key
            self._answer(press.key)

    def _answer(self, key: str) -> None:
        if self._loudspeaker:
            self._loudspeaker.hush()
            self._loudspeaker.say(PublicLine("doctor.key", key))
        for output in self._outputs:
            output.clear()
            if key.isdecimal():
                seat = int(key) or 10
                output.show(PrivateLine("doctor.seat", str(seat), Sign(seats=(seat,))))

    def _post(self, event: Event) -> None:
        match event:
            case Fault():
                self._faults[event.part] = event
            case Key():
                self._keys.put(event)
            case Spoken():
                self._spoken.release()

    def _finding(self, part: Part, detail: str) -> Finding:
        return broken(self._faults[part]) if part in self._faults else ok(part, detail)

    def _sound_finding(self, part: Part, detail: str) -> Finding:
        if "portaudio" in self._faults:
            return note(part, "not checked, for want of PortAudio")
        return self._finding(part, detail)

    def _say(self, text: str) -> None:
        if self._loudspeaker:
            self._loudspeaker.say(PublicLine("doctor", text))
            if not self._spoken.acquire(timeout=_SPEECH_SECONDS):
                self._post(Fault("speaker", "a line was never finished"))
                self._loudspeaker = None

    def _open_loudspeaker(self, language: str, voice: str | None) -> SoundCardLoudspeaker:
        config = self._config
        speaker = open_loudspeaker(
            self._post, language=language, voice=voice, device=config.speaker
        )
        speaker.adjust(config.volume, config.rate)
        return self._opened.enter_context(closing(speaker))

    def _speaker(self) -> Iterator[Finding]:
        if self._config.speaker == "none":
            yield note("speaker", "turned off; lines are only printed")
            return
        self._loudspeaker = speaker = self._open_loudspeaker(
            self._config.language, self._config.voice
        )
        # Wait until the engine has been tried, since a cached count would not test it.
        speaker.wait_prepared()
        self._say(_COUNT)
        if not speaker.working:
            self._loudspeaker = None
        yield self._sound_finding("speaker", "it takes sound; you should hear a count of three")
        voice = speaker.profile
        yield self._finding("speech_engine", f"{voice.engine}, with the voice {voice.voice}")
        if self._config.voice and (missing := named(self._config.voice).missing):
            yield Finding("FAULT", "voice", f"{self._config.voice} is not installed", missing)

    def _microphone(self) -> Iterator[Finding]:
        heard = threading.Event()

        def on_block(samples: Samples, rate: int) -> None:
            if len(samples) and samples.max() - samples.min() > _SILENCE:
                heard.set()

        with closing(Microphone(self._post, self._config.microphone, on_block)) as microphone:
            microphone.start()
            if microphone.wait_until_tried() and not heard.wait(0.5):
                # Make a sound, because some microphones give exact silence in a quiet room.
                self._say(_COUNT)
                if not heard.wait(LISTEN_SECONDS):
                    self._faults.setdefault(
                        "microphone", Fault("microphone", "it gives only silence")
                    )
        yield self._sound_finding("microphone", "it hears sound")

    def _model(self) -> Finding:
        script = load_script(self._config.language, self._config.pack)
        grammars = [script.phrases.sample_grammar(q, 40) for q in ("seat", "yes-no", "command")]
        phrases = [phrase for g in grammars for phrase in (*g.answers, *g.addressed)]
        try:
            folder = model_folder(self._config.language, self._config.vosk_model)
            lacking = unknown_words(folder, " ".join(phrases).split())
        except UserError as error:
            return broken(Fault("model", str(error)))
        if lacking:
            return note("model", f"{folder} loads, but cannot hear: {', '.join(lacking)}")
        return ok("model", f"{folder} loads, and knows the words for seats and commands")

    def _keys_wired(self, hardware: Hardware) -> Iterator[Finding]:
        config = self._config
        if config.keypad != "none" or config.buttons:
            yield self._finding("keypad", "its pins open; --keys tests the wiring")
        if config.number_pads:
            yield self._finding("number_pad", f"{hardware.pad_count} plugged in")
        if hardware.any_key_down:
            yield broken(Fault("stuck_key", "a key is down"))
        if not config.box:
            yield Finding("ok", "keys", "the terminal's keyboard")
        elif not hardware.has_keys:
            yield Finding(
                "FAULT", "keys", "there are none", "Wire a keypad or plug in a number pad"
            )

    def _private_outputs(self, hardware: Hardware) -> Iterator[Finding]:
        config = self._config
        self._outputs += hardware.outputs
        if config.earpiece and config.earpiece != "none":
            earpiece = open_earpiece(self._post, language=config.language, device=config.earpiece)
            self._outputs.append(self._opened.enter_context(closing(earpiece)))
            earpiece.adjust(config.volume, config.earpiece_rate)
            earpiece.wait_until_tried()
            yield self._sound_finding("earpiece", "it takes sound")
        if config.display != "none":
            yield self._finding("display", f"it answers at {config.display_address:#x}")
            yield from self._font()
        if config.motor:
            yield self._finding("motor", "its pin opens; --keys makes it pulse")
        if not config.box:
            yield Finding("ok", "secrets", "the terminal shows them")
        elif not self._outputs:
            yield Finding("note", "secrets", "no earpiece, display or motor; play with the coin")

    def _font(self) -> Iterator[Finding]:
        if base_language(self._config.language) == "zh" and "display" not in self._faults:
            from narrator.devices.stations.picture import cjk_font

            if not cjk_font():
                remedy = "Install the system package fonts-wqy-microhei"
                yield Finding("FAULT", "display", "there is no Chinese font", remedy)


def _disk() -> Finding:
    home = paths.home()
    try:
        home.mkdir(parents=True, exist_ok=True)
        with tempfile.TemporaryFile(dir=home, buffering=0) as trial:
            trial.write(b"trial")
        free_mb = shutil.disk_usage(home).free // 1_000_000
        check_folder(home / "games")
    except UserError as error:
        return Finding("FAULT", "disk", str(error), "Make it a folder that you can read and write")
    except OSError as error:
        return broken(Fault("disk", f"{home} cannot be written: {error.strerror}"))
    detail = f"{free_mb:,} MB free in {home}"
    return ok("disk", detail) if free_mb >= LEAST_FREE_MB else broken(Fault("disk", detail))
