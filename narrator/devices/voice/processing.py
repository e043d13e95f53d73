"""Processing any engine's speech: trimming silence, levelling, changing speed and pacing counts."""

import io

import numpy as np

from narrator.devices.audio.samples import RATE, Samples, faded, silence

LOUDNESS = 0.14  # Speech is levelled to this RMS, which is -17 dB from full scale.
KNEE = 0.7  # Peaks above this level are rounded off to avoid clipping.
FRAME = RATE // 100
BEAT_SECONDS = 1.0
WORD_SECONDS = 0.4
RATES = (0.5, 2.5)


def decoded(file: bytes) -> Samples:
    """Read, trim and level an engine's sound file. Raises OSError if it has no sound."""
    import soundfile

    try:
        channels, rate = soundfile.read(io.BytesIO(file), dtype="float32", always_2d=True)
    except soundfile.SoundFileError:
        raise OSError("it made a damaged sound file") from None
    samples = channels[:, 0]
    if len(samples) < FRAME or np.abs(samples).max() < 0.001:
        raise OSError("it made no sound")
    if rate != RATE:
        import soxr

        samples = soxr.resample(samples, rate, RATE)
    return _levelled(samples)


def _levelled(samples: Samples) -> Samples:
    frames = np.pad(samples, (0, -len(samples) % FRAME)).reshape(-1, FRAME)
    levels = np.sqrt((frames**2).mean(axis=1))
    audible = np.flatnonzero(levels > levels.max() / 100)
    # The margins keep a soft "f" at the start and a "t" at the end.
    kept = frames[max(0, audible[0] - 2) : audible[-1] + 5].ravel()
    kept = kept * LOUDNESS / np.sqrt((levels[levels > levels.max() / 10] ** 2).mean())
    headroom = 0.95 - KNEE
    over = np.maximum(np.abs(kept) - KNEE, 0)
    return faded(kept - np.sign(kept) * (over - headroom * np.tanh(over / headroom)), 0.008)


def stretched(samples: Samples, rate: float) -> Samples:
    """Faster or slower at the same pitch, by overlapping windows where their waves agree (WSOLA).

    Piper's own speed control stops short of twice as fast, and this needs no new rendering.
    """
    if rate == 1:
        return samples
    hop, reach = 256, 160
    window = np.hanning(2 * hop + 1)[:-1]
    padded = np.pad(samples, (hop + reach, 8 * hop))
    steps = int(len(samples) / rate / hop) + 2
    result = np.zeros((steps + 1) * hop, np.float32)
    place = reach
    for step in range(steps):
        result[step * hop : (step + 2) * hop] += padded[place : place + 2 * hop] * window
        start = min(round((step + 1) * hop * rate), len(samples) + hop)
        near = padded[start : start + 2 * (hop + reach)]
        place = start + int(np.correlate(near, padded[place + hop : place + 3 * hop]).argmax())
    return faded(result[hop : steps * hop], 0.004)


def on_the_beat(pieces: list[Samples]) -> Samples:
    """Join pieces so that each starts one beat after the last word of the one before began."""
    parts = []
    for piece in pieces[:-1]:
        seconds = len(piece) / RATE
        last_word_seconds = seconds if seconds < BEAT_SECONDS else WORD_SECONDS
        parts += [piece, silence(BEAT_SECONDS - last_word_seconds)]
    return np.concatenate([*parts, pieces[-1]])


def clamp(value: float, limits: tuple[float, float]) -> float:
    return max(limits[0], min(limits[1], value))
