"""Lifting one voice out of a room.

The recogniser makes words of any murmur, but it was trained to ignore steady noise. So the room's
spectrum is pressed down, and what remains of it is buried under a hiss.
"""

import numpy as np
from numpy.typing import NDArray

from narrator.hearing.sound import FRAME, RATE, SPEECH_DB, Samples, Tape, frames, gain

_OVERSUBTRACTION = 12
_LEAST_GAIN = 0.1
_BEFORE, _AFTER = frames(0.3), frames(0.35)  # soft consonants lie outside the loud part
_FADE = frames(0.1) * FRAME
_PAD = frames(0.25)
_ROOM, _ROOM_GAP = frames(1.0), frames(0.2)

_SIZE, _HOP = 512, 128
_WINDOW = np.sqrt(np.hanning(_SIZE + 1)[:-1])


def _speech_shaped_noise() -> Samples:
    white = np.random.default_rng(0).normal(size=2 * RATE)
    slope = np.hypot(1, np.fft.rfftfreq(len(white), 1 / RATE) / 500)
    noise = np.fft.irfft(np.fft.rfft(white) / slope)
    return np.asarray(noise / noise.std(), np.float32)


_NOISE = _speech_shaped_noise()


def hiss(start: int, count: int, decibels: float) -> Samples:
    """`count` samples from `start` of an endless noise, always the same."""
    noise: Samples = _NOISE[np.arange(start, start + count) % len(_NOISE)]
    noise *= gain(SPEECH_DB + decibels)
    return noise


def lift(
    tape: Tape, start: int, end: int, hiss_db: float, room_before: bool = True
) -> tuple[Samples, int]:
    """What was said between two frames, ready to decode, and the frame at which that begins."""
    voice = tape.samples(start - _BEFORE, end + _AFTER)
    room = tape.samples(end + _ROOM_GAP, tape.now)
    if room_before:
        room = np.append(tape.samples(max(0, start - _ROOM), max(0, start - _ROOM_GAP)), room)
    voice = _subtract(voice, room) * gain(SPEECH_DB - tape.loudest(start, end))
    voice[:_FADE] *= np.linspace(0, 1, _FADE)
    voice[-_FADE:] *= np.linspace(1, 0, _FADE)
    padded = np.pad(voice, _PAD * FRAME)
    return padded + hiss(0, len(padded), hiss_db), start - _BEFORE - _PAD


def _subtract(voice: Samples, room: Samples) -> Samples:
    if len(room) < _SIZE:
        return voice
    room_power = np.convolve((np.abs(_spectra(room)) ** 2).mean(0), np.full(9, 1 / 9), "same")
    spectra = _spectra(np.pad(voice, _SIZE))
    power = np.abs(spectra) ** 2
    kept = np.maximum(_LEAST_GAIN, power / (power + _OVERSUBTRACTION * room_power + 1e-20))
    joined = np.zeros(len(spectra) * _HOP + _SIZE, np.float32)
    for index, piece in enumerate(np.fft.irfft(spectra * kept) * _WINDOW):
        joined[index * _HOP : index * _HOP + _SIZE] += piece
    return joined[_SIZE : _SIZE + len(voice)] * (2 * _HOP / _SIZE)


def _spectra(samples: Samples) -> NDArray[np.complex128]:
    spans = np.lib.stride_tricks.sliding_window_view(samples, _SIZE)[::_HOP]
    return np.fft.rfft(spans * _WINDOW)
