"""Separating one voice from the background.

The recogniser makes words of any murmur, but it was trained to ignore steady noise. So the
background is masked with a hiss, and its spectrum may be subtracted first.
"""

from dataclasses import dataclass

import numpy as np
from numpy.typing import NDArray

from narrator.devices.hearing.sound import (
    FRAME,
    RATE,
    SPEECH_DB,
    AudioBuffer,
    Samples,
    Span,
    frames,
    gain,
)

_LEAST_GAIN = 0.1
_FADE = frames(0.1) * FRAME
_PAD = frames(0.15)

_SIZE, _HOP = 512, 128
_WINDOW = np.sqrt(np.hanning(_SIZE + 1)[:-1])


@dataclass(frozen=True)
class Cleaning:
    # The background's power spectrum is multiplied by this before it is removed.
    subtraction: float
    noise_db: float  # This is the level of the masking noise, relative to the voice.


def _speech_shaped_noise() -> Samples:
    white = np.random.default_rng(0).normal(size=2 * RATE)
    slope = np.hypot(1, np.fft.rfftfreq(len(white), 1 / RATE) / 500)
    noise = np.fft.irfft(np.fft.rfft(white) / slope)
    return np.asarray(noise / noise.std(), np.float32)


_NOISE = _speech_shaped_noise()


def masking_noise(start: int, count: int, decibels: float) -> Samples:
    """`count` samples from `start` of an endless noise, always the same."""
    noise: Samples = _NOISE[np.arange(start, start + count) % len(_NOISE)]
    noise *= gain(SPEECH_DB + decibels)
    return noise


def isolate_voice(
    audio: AudioBuffer, span: Span, voice_db: float, background: Samples, cleaning: Cleaning
) -> tuple[Samples, int]:
    """Return a stretch of the buffer, ready to decode, and the frame at which it begins."""
    voice = _subtract(audio.samples(*span), background, cleaning.subtraction) * gain(
        SPEECH_DB - voice_db
    )
    voice[:_FADE] *= np.linspace(0, 1, _FADE)
    voice[-_FADE:] *= np.linspace(1, 0, _FADE)
    padded = np.pad(voice, _PAD * FRAME)
    return padded + masking_noise(0, len(padded), cleaning.noise_db), span[0] - _PAD


def _subtract(voice: Samples, background: Samples, subtraction: float) -> Samples:
    if len(background) < _SIZE or not subtraction:
        return voice
    background_power = np.convolve(
        (np.abs(_spectra(background)) ** 2).mean(0), np.full(9, 1 / 9), "same"
    )
    spectra = _spectra(np.pad(voice, _SIZE))
    power = np.abs(spectra) ** 2
    kept = np.maximum(_LEAST_GAIN, power / (power + subtraction * background_power + 1e-20))
    joined = np.zeros(len(spectra) * _HOP + _SIZE, np.float32)
    for index, piece in enumerate(np.fft.irfft(spectra * kept) * _WINDOW):
        joined[index * _HOP : index * _HOP + _SIZE] += piece
    return joined[_SIZE : _SIZE + len(voice)] * (2 * _HOP / _SIZE)


def _spectra(samples: Samples) -> NDArray[np.complex128]:
    spans = np.lib.stride_tricks.sliding_window_view(samples, _SIZE)[::_HOP]
    return np.fft.rfft(spans * _WINDOW)
