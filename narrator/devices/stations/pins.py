"""GPIO pins, through whichever backend gpiozero finds: lgpio on every Pi, the Pi 5 included."""

import threading
import warnings
from contextlib import ExitStack
from typing import Any

Pin = Any  # The type is Any because gpiozero has no type annotations.
_FACTORY_LOCK = threading.Lock()


def claim_pin(number: int, claimed: ExitStack) -> Pin:
    """The pin is released when `claimed` closes."""
    from gpiozero import Device

    with _FACTORY_LOCK:
        if Device.pin_factory is None:
            # A warning for each backend that is missing would be printed over the game.
            with warnings.catch_warnings(action="ignore"):
                Device.ensure_pin_factory()
        pin = Device.pin_factory.pin(number)
    claimed.callback(pin.close)
    return pin
