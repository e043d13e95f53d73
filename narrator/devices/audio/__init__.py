"""Sound devices. Each is driven by a small process of its own.

PortAudio can hang or abort when a device is pulled, sees a replugged one only after it is started
afresh, and lets ALSA write to the terminal. Apart, none of that touches the game or another device.
"""
