"""Asking a PulseAudio or PipeWire server, through libpulse, for what PortAudio hides.

When a device vanishes the server moves its streams to another and tells nobody. So a pulled device
has to be looked for, and a secret needs a stream that the server may not move.
"""

import ctypes
import os
from collections.abc import Callable
from ctypes import POINTER, byref, c_char_p, c_int, c_int64, c_size_t, c_uint8, c_uint32, c_void_p
from typing import Any

NO_AUTOSPAWN = 0x1
CONTEXT_READY = 4  # In libpulse, any higher context state means that the connection has ended.
STREAM_READY = 2  # Any higher stream state means that the stream has ended.
DONT_MOVE = 0x200
ADJUST_LATENCY = 0x2000
S16LE = 3
UNSET = 0xFFFFFFFF


# Only the first fields of each of libpulse's records are needed.
class _PulseDevice(ctypes.Structure):
    _fields_ = (("name", c_char_p), ("index", c_uint32))


class _PulseClient(ctypes.Structure):
    _fields_ = (
        ("index", c_uint32),
        ("name", c_char_p),
        ("module", c_uint32),
        ("driver", c_char_p),
        ("properties", c_void_p),
    )


class _PulseStream(ctypes.Structure):
    _fields_ = (
        ("index", c_uint32),
        ("name", c_char_p),
        ("module", c_uint32),
        ("client", c_uint32),
        ("device", c_uint32),
    )


class _SampleSpec(ctypes.Structure):
    _fields_ = (("format", c_int), ("rate", c_uint32), ("channels", c_uint8))


class PulseServer:
    """A connection, for one thread. Everything raises OSError when there is no server."""

    def __init__(self, output: bool) -> None:
        self._devices, self._streams = (
            ("sink", "sink_input") if output else ("source", "source_output")
        )
        self._pa = ctypes.CDLL("libpulse.so.0")
        self._pa.pa_proplist_gets.restype = c_char_p
        self._pa.pa_stream_writable_size.restype = ctypes.c_ssize_t
        self._loop = self._new("pa_mainloop_new")
        api = self._new("pa_mainloop_get_api", self._loop)
        self._context = self._new("pa_context_new", api, b"narrator")
        self._pa.pa_context_connect(self._context, None, NO_AUTOSPAWN, None)
        try:
            while self._state() < CONTEXT_READY:
                self._step()
        except OSError:
            self.close()
            raise

    def close(self) -> None:
        self._pa.pa_context_disconnect(self._context)
        self._pa.pa_context_unref(self._context)
        self._pa.pa_mainloop_free(self._loop)

    def devices(self) -> dict[int, str]:
        """Names by number. A replugged device keeps its name and gets a new number."""
        return dict(self._list(self._devices, _PulseDevice, lambda d: (d.index, d.name.decode())))

    def own_device(self) -> int | None:
        """The device that this process's stream is on, if it goes through the server."""

        def process(client: _PulseClient) -> tuple[int, bytes]:
            properties = c_void_p(client.properties)
            return client.index, self._pa.pa_proplist_gets(properties, b"application.process.id")

        processes = dict(self._list("client", _PulseClient, process))
        streams = self._list(self._streams, _PulseStream, lambda s: (s.client, s.device))
        own = str(os.getpid()).encode()
        return next((device for client, device in streams if processes.get(client) == own), None)

    def pin(self, sink: str, rate: int, buffer_bytes: int) -> None:
        """Open a stream that the server may not move, so that it fails if its sink goes."""
        spec = _SampleSpec(S16LE, rate, 1)
        self._pinned = self._new("pa_stream_new", self._context, b"earpiece", byref(spec), None)
        buffer = (c_uint32 * 5)(UNSET, buffer_bytes, UNSET, buffer_bytes // 4, UNSET)
        self._pa.pa_stream_connect_playback(
            self._pinned, sink.encode(), buffer, DONT_MOVE | ADJUST_LATENCY, None, None
        )
        while self._pinned_state() < STREAM_READY:
            self._step()

    def play(self, take: Callable[[int], bytes]) -> None:
        """Feed the pinned stream until it fails."""
        while self._pinned_state() == STREAM_READY:
            if (writable := self._pa.pa_stream_writable_size(self._pinned)) > 1:
                block = take(writable // 2 * 2)
                size = c_size_t(len(block))
                self._pa.pa_stream_write(self._pinned, block, size, None, c_int64(0), 0)
            self._step()

    def _list(self, what: str, record: type[ctypes.Structure], read: Callable[[Any], Any]) -> Any:
        found, ended = [], []

        def each(context: int, item: Any, end: int, data: int) -> None:
            if end:
                ended.append(end)
            else:
                found.append(read(item.contents))

        callback = ctypes.CFUNCTYPE(None, c_void_p, POINTER(record), c_int, c_void_p)(each)
        request = self._new(f"pa_context_get_{what}_info_list", self._context, callback, None)
        while not ended:
            self._step()
        self._pa.pa_operation_unref(request)
        if ended[0] < 0:
            raise OSError("the sound server refused a request")
        return found

    def _new(self, name: str, *arguments: object) -> c_void_p:
        function = getattr(self._pa, name)
        function.restype = c_void_p
        if not (pointer := function(*arguments)):
            raise OSError("the sound server does not answer")
        return c_void_p(pointer)

    def _step(self) -> None:
        self._state()
        self._pa.pa_mainloop_iterate(self._loop, 1, None)

    def _state(self) -> int:
        if (state := int(self._pa.pa_context_get_state(self._context))) > CONTEXT_READY:
            raise OSError("the sound server does not answer")
        return state

    def _pinned_state(self) -> int:
        if (state := int(self._pa.pa_stream_get_state(self._pinned))) > STREAM_READY:
            raise OSError("it was unplugged")
        return state
