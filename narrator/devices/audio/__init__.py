"""Sound devices. Each is driven by a small process of its own.

PortAudio can hang or abort when a device is pulled, sees a replugged one only after it is started
afresh, and lets ALSA write to the terminal. A separate process keeps all of that away from the game
and from the other devices.
"""
