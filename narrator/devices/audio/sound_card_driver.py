"""The helper process behind one sound device.

Run it as `python -m narrator.devices.audio.sound_card_driver ROLE RATE [NAME]`.
It moves 16-bit mono audio and nothing else, and stays small by never importing NumPy.
"""

import json
import os
import re
import sys
import time
from contextlib import suppress
from pathlib import Path
from queue import Empty, SimpleQueue
from typing import Any

from narrator.devices.audio import wire
from narrator.devices.audio.pulse import PulseServer

# Each pair is the length of a block and of the device's buffer. Shorter ones sound sooner after a
# key, but wake the processor more often and drop out sooner under load.
SECONDS = {"speaker": (0.02, 0.04), "earpiece": (0.04, 0.12), "microphone": (0.03, 0.24)}
HEARTBEAT_SECONDS = 0.5
# These names stand for whichever device is the default just now.
DEFAULT_ALIASES = ("default", "sysdefault", "pulse", "pipewire", "dmix")


def open_card(proc: Path = Path("/proc")) -> str | None:
    """The ALSA output that this process holds, named so that replugging does not change it."""
    for link in (proc / "self/fd").glob("*"):
        with suppress(OSError):
            if match := re.fullmatch(r"/dev/snd/pcmC(\d+)D(\d+)p", str(link.readlink())):
                return f"{(proc / f'asound/card{match[1]}/id').read_text().strip()},{match[2]}"
    return None


class SoundCardDriver:
    def __init__(self, role: str, rate: int, name: str | None = None) -> None:
        self._role, self._wanted_rate, self._name = role, rate, name
        self._rate = rate
        self._block_seconds, self._buffer_seconds = SECONDS[role]
        self._output = role != "microphone"
        self._stream: Any = None
        self._server: PulseServer | None = None
        self._server_device: int | None = None
        self._queued = bytearray()
        self._played_bytes = 0
        self._reported_at = 0.0
        self._commands: SimpleQueue[bytes] = SimpleQueue()
        self._send = wire.connect_to_game(self._receive)

    def run(self) -> None:
        commands = {wire.OPEN: self._open, wire.START: self._start, wire.SHUT: self._shut}
        while True:
            try:
                try:
                    command = commands[self._commands.get(timeout=HEARTBEAT_SECONDS)]
                except Empty:
                    command = self._watch
                command()
            except ImportError as error:
                self._send(wire.MISSING, str(error).encode())
            except Exception as error:
                self._send(wire.FAILED, str(error).encode(errors="replace"))
                self._shut()

    def _receive(self, message: wire.Message) -> None:
        if message[0] == wire.AUDIO:
            self._queued += message[1]
        else:
            self._commands.put(message[0])

    def _open(self) -> None:
        with suppress(OSError):
            self._server = PulseServer(self._output)
        names = self._server.devices() if self._server else {}
        if self._role == "earpiece" and self._name in names.values():
            return self._pin(str(self._name))
        name = self._open_stream()
        self._server_device = self._server.own_device() if self._server else None
        if self._server and self._server_device is not None:
            name = self._server.devices()[self._server_device]
            if self._role == "earpiece":
                self._stream.close()
                return self._pin(name)
            if self._name is None and name.endswith(".monitor"):
                raise OSError("the default input is a loudspeaker's echo, not a microphone")
        return self._ready(open_card() or name, self._stream.latency)

    def _pin(self, sink: str) -> None:
        assert self._server
        self._stream = None
        self._server.pin(sink, self._rate, 2 * int(self._rate * self._buffer_seconds))
        self._ready(sink, self._buffer_seconds)

    def _ready(self, route: str, latency: float) -> None:
        opened = {"rate": self._rate, "latency_seconds": latency, "route": route}
        self._send(wire.READY, json.dumps(opened).encode())

    def _open_stream(self) -> str:
        scanned_before = "sounddevice" in sys.modules
        try:
            import sounddevice
        except OSError as error:
            raise ImportError(error) from None
        try:
            return self._open_listed(sounddevice)
        except (OSError, sounddevice.PortAudioError):
            if not scanned_before:
                raise
        # The list of devices is made only when PortAudio starts.
        sounddevice._terminate()
        sounddevice._initialize()
        return self._open_listed(sounddevice)

    def _open_listed(self, sounddevice: Any) -> str:
        device = self._find(sounddevice)
        if self._role == "earpiece" and device["name"] in DEFAULT_ALIASES:
            raise OSError(f"{device['name']!r} may become any device; name the earpiece itself")
        make = sounddevice.RawOutputStream if self._output else sounddevice.RawInputStream
        for rate in (self._wanted_rate, int(device["default_samplerate"]), 48000):
            try:
                self._stream = make(
                    device=device["index"],
                    samplerate=rate,
                    blocksize=int(rate * self._block_seconds),
                    latency=self._buffer_seconds,
                    channels=1,
                    dtype="int16",
                    callback=self._play if self._output else self._record,
                )
            except sounddevice.PortAudioError as error:
                cause = error.args[0]
            else:
                self._rate = rate
                return str(device["name"])
        raise OSError(f"{device['name']!r} cannot be opened ({cause})")

    def _find(self, sounddevice: Any) -> Any:
        kind = "output" if self._output else "input"
        usable = [d for d in sounddevice.query_devices() if d[f"max_{kind}_channels"]]
        if not usable:
            raise OSError(f"there is no {kind} device")
        if self._name is None:
            return sounddevice.query_devices(kind=kind)
        wanted = self._name.strip().casefold()
        exact = [d for d in usable if wanted in (d["name"].casefold(), str(d["index"]))]
        matches = exact or [d for d in usable if wanted in d["name"].casefold()]
        # Windows lists a device once for each of its sound systems.
        matches = [d for d in matches if d["hostapi"] == matches[0]["hostapi"]]
        if len(matches) != 1:
            names = ", ".join(repr(d["name"]) for d in matches or usable)
            count = "more than one" if matches else "no"
            raise OSError(f"{count} {kind} device is called {self._name!r}; choose from {names}")
        return matches[0]

    def _start(self) -> None:
        if self._stream:
            self._stream.start()
        elif self._server:
            self._server.play(self._take)

    def _watch(self) -> None:
        number = self._server_device
        if self._server and number is not None and number not in self._server.devices():
            raise OSError("it was unplugged")

    def _shut(self) -> None:
        if self._stream:
            self._stream.close()
        if self._server:
            self._server.close()
        self._stream = self._server = self._server_device = None

    def _record(self, block: Any, *_: object) -> None:
        self._send(wire.AUDIO, bytes(block))

    def _play(self, block: Any, *_: object) -> None:
        block[:] = self._take(len(block))

    def _take(self, size: int) -> bytes:
        """Return the next audio, padded with silence, and report how much has been played.

        Reports go out during silence too, so that the game can notice a stalled device.
        """
        audio = bytes(self._queued[:size])
        del self._queued[: len(audio)]
        self._played_bytes += len(audio)
        now = time.monotonic()
        running_low = audio and len(self._queued) / 2 / self._rate < wire.LEAD_SECONDS
        if running_low or now - self._reported_at > HEARTBEAT_SECONDS:
            self._reported_at = now
            self._send(wire.PLAYED, str(self._played_bytes / 2 / self._rate).encode())
        return audio.ljust(size, b"\0")


if __name__ == "__main__":
    try:
        SoundCardDriver(sys.argv[1], int(sys.argv[2]), *sys.argv[3:]).run()
    finally:
        os._exit(1)  # Exit at once, because PortAudio's own exit handler can hang.
