"""Running a Piper voice in constant memory.

The last stage of its network, the decoder, needs about 17 MB for each second of speech. It looks
only at nearby frames, so it can be run a window at a time with the same result. For that the ONNX
file is cut in two here, at the level of protobuf fields: the `onnx` package would itself take more
memory than is saved.
"""

import mmap
from collections.abc import Iterator
from pathlib import Path
from typing import Any

import numpy as np
import onnxruntime

WINDOW_FRAMES = 100  # The decoder runs on this many frames at a time. A frame is 256 samples.
MARGIN_FRAMES = 14  # The decoder looks this many frames to each side.
FIRST_WEIGHT = b"dec.conv_pre.weight"
LARGE_BYTES = 4096

# These are field numbers from onnx.proto.
GRAPH = 7
NODE, WEIGHT, INPUT, OUTPUT = 1, 5, 11, 12
NODE_INPUT, NODE_OUTPUT = 1, 2
WEIGHT_NAME, WEIGHT_DATA, WEIGHT_PLACE = 8, 9, 13
VALUE_NAME, VALUE_TYPE = 1, 2
IS_EXTERNAL = b"\x70\x01"
FLOAT_TENSOR = b"\x0a\x02\x08\x01"

# A protobuf field is held as its number, all its bytes, and its content alone.
Field = tuple[int, memoryview, memoryview]


class WindowedSession:
    """Stands in for an `onnxruntime.InferenceSession`."""

    def __init__(self, onnx: Path) -> None:
        onnx = onnx.resolve()
        with onnx.open("rb") as file:
            mapped = mmap.mmap(file.fileno(), 0, access=mmap.ACCESS_READ)
        halves = _halves(memoryview(mapped), onnx.name)
        del mapped
        # Another thread may set `options.terminate` to interrupt a run.
        self.options = onnxruntime.RunOptions()
        self._encoder = open_session(halves[0] if halves else str(onnx), onnx.parent)
        self._decoder = open_session(halves[1], onnx.parent) if halves else None

    def run(self, outputs: None, inputs: dict[str, Any]) -> Any:
        result = self._encoder.run(outputs, inputs, self.options)
        if not self._decoder:
            return result
        frames, name, parts = result[0], self._decoder.get_inputs()[0].name, []
        for start in range(0, frames.shape[-1], WINDOW_FRAMES):
            before = min(start, MARGIN_FRAMES)
            window = frames[..., start - before : start + WINDOW_FRAMES + MARGIN_FRAMES]
            audio = self._decoder.run(None, {name: window}, self.options)[0]
            hop = audio.shape[-1] // window.shape[-1]
            parts.append(audio[..., before * hop : (before + WINDOW_FRAMES) * hop])
        return [np.concatenate(parts, axis=-1)]


def open_session(model: bytes | str, folder: Path) -> Any:
    # By default onnxruntime keeps the memory of its longest sentence, and spins on every core.
    options = onnxruntime.SessionOptions()
    options.enable_cpu_mem_arena = options.enable_mem_pattern = False
    options.intra_op_num_threads = 2
    options.add_session_config_entry("session.intra_op.allow_spinning", "0")
    options.add_session_config_entry(
        "session.model_external_initializers_file_folder_path", str(folder)
    )
    return onnxruntime.InferenceSession(model, options, providers=["CPUExecutionProvider"])


def _halves(model: memoryview, file: str) -> list[bytes]:
    """The network before its decoder, and the decoder. Empty if it is not built as expected."""
    graph = list(_fields(_contents(model, GRAPH)[0]))
    nodes = [(whole, content) for number, whole, content in graph if number == NODE]
    reads = [_names(node, NODE_INPUT) for _, node in nodes]
    cut = next((names[0] for names in reads if FIRST_WEIGHT in names), None)
    inputs = [whole for number, whole, _ in graph if number == INPUT]
    # A model with a fourth input is not split, since that picks a speaker for the decoder too.
    if cut is None or len(inputs) > 3:
        return []
    output = next(_names(c, VALUE_NAME)[0] for number, _, c in graph if number == OUTPUT)
    weights = {
        _names(content, WEIGHT_NAME)[0]: _as_file_reference(content, model, file)
        for number, _, content in graph
        if number == WEIGHT
    }

    def half(start: bytes | None, end: bytes, given: list[Any]) -> bytes:
        needed, parts = {end}, [*given, _value(OUTPUT, end)]
        for (whole, node), names in reversed(list(zip(nodes, reads, strict=True))):
            if needed.intersection(_names(node, NODE_OUTPUT)) - {start, b""}:
                needed.update(names)
                parts.insert(0, whole)
        parts += [weight for name, weight in weights.items() if name in needed]
        head = [whole for number, whole, _ in _fields(model) if number != GRAPH]
        return b"".join([*head, _field(GRAPH, *parts)])

    return [half(None, cut, inputs), half(cut, output, [_value(INPUT, cut)])]


def _as_file_reference(weight: memoryview, model: memoryview, file: str) -> bytes:
    """A large weight becomes a reference to its place in the file, so it is never held twice."""
    parts: list[Any] = []
    for number, whole, content in _fields(weight):
        if number != WEIGHT_DATA or len(content) < LARGE_BYTES:
            parts.append(whole)
            continue
        offset = _address(content) - _address(model)
        for key, value in {"location": file, "offset": offset, "length": len(content)}.items():
            parts.append(
                _field(WEIGHT_PLACE, _field(1, key.encode()), _field(2, f"{value}".encode()))
            )
        parts.append(IS_EXTERNAL)
    return _field(WEIGHT, *parts)


def _address(view: memoryview) -> int:
    return np.frombuffer(view, np.uint8).ctypes.data


def _value(number: int, name: bytes) -> bytes:
    return _field(number, _field(VALUE_NAME, name), _field(VALUE_TYPE, FLOAT_TENSOR))


def _field(number: int, *parts: Any) -> bytes:
    size = sum(map(len, parts))
    head = bytearray([number << 3 | 2])
    while size > 127:
        head.append(size & 127 | 128)
        size >>= 7
    return b"".join([head, bytes([size]), *parts])


def _names(message: memoryview, number: int) -> list[bytes]:
    return [bytes(content) for content in _contents(message, number)]


def _contents(message: memoryview, wanted: int) -> list[memoryview]:
    return [content for number, _, content in _fields(message) if number == wanted]


def _fields(message: memoryview) -> Iterator[Field]:
    end = 0
    while (start := end) < len(message):
        key, content = _varint(message, start)
        if key & 7 == 0:
            end = _varint(message, content)[1]
        elif key & 7 == 2:
            size, content = _varint(message, content)
            end = content + size
        else:
            end = content + (8 if key & 7 == 1 else 4)
        yield key >> 3, message[start:end], message[content:end]


def _varint(message: memoryview, place: int) -> tuple[int, int]:
    value = shift = 0
    while message[place] > 127:
        value |= (message[place] & 127) << shift
        place, shift = place + 1, shift + 7
    return value | message[place] << shift, place + 1
