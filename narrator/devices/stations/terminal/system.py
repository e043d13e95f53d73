"""Reading keys unechoed and one at a time, on each operating system."""

import codecs
import os
import sys

_READ_BYTES = 4096


class _BaseInput:
    def __init__(self) -> None:
        self._descriptor = sys.stdin.fileno()
        self.is_terminal = os.isatty(self._descriptor)
        self._decoder = codecs.getincrementaldecoder("utf-8")(errors="replace")

    def _read_bytes(self) -> str:
        if not (received := os.read(self._descriptor, _READ_BYTES)):
            raise EOFError
        return self._decoder.decode(received)


if sys.platform == "win32":
    import ctypes
    import msvcrt
    import time

    # After NUL comes the scan code of a number-pad key; the arrow keys proper start with "à".
    _NUMBER_PAD = dict(zip("ROPQKLMGHIS", "0123456789*", strict=True))
    _CONTROL_SEQUENCES = 0x4
    _POLL_SECONDS = 0.02

    def enable_control_sequences() -> bool:
        kernel, mode = ctypes.windll.kernel32, ctypes.c_ulong()
        handle = ctypes.c_void_p(msvcrt.get_osfhandle(sys.stdout.fileno()))
        return bool(
            kernel.GetConsoleMode(handle, ctypes.byref(mode))
            and kernel.SetConsoleMode(handle, mode.value | _CONTROL_SEQUENCES)
        )

    class Input(_BaseInput):
        def take(self) -> None:
            """Do nothing, since the console echoes only when a whole line is read."""

        def give_back(self) -> None:
            while self.is_terminal and msvcrt.kbhit():
                msvcrt.getwch()

        def read(self, seconds: float) -> str | None:
            if not self.is_terminal:
                return self._read_bytes()
            until = time.monotonic() + seconds
            while not msvcrt.kbhit():
                if time.monotonic() > until:
                    return None
                time.sleep(_POLL_SECONDS)
            received = ""
            while msvcrt.kbhit() and len(received) < _READ_BYTES:
                received += self._character()
            return received

        def _character(self) -> str:
            first = msvcrt.getwch()
            if first not in "\0à":
                return first
            code = msvcrt.getwch()
            return _NUMBER_PAD.get(code, "") if first == "\0" else ""

else:
    import select
    import termios
    from contextlib import suppress

    _INPUT_FLAGS, _LOCAL_FLAGS, _CHARACTERS = 0, 3, 6

    def enable_control_sequences() -> bool:
        return True

    class Input(_BaseInput):
        def __init__(self) -> None:
            super().__init__()
            self._original = termios.tcgetattr(self._descriptor) if self.is_terminal else None

        def take(self) -> None:
            if self._original:
                with suppress(termios.error):
                    mode = termios.tcgetattr(self._descriptor)
                    # Turn off flow control, so that Ctrl-S cannot freeze the output.
                    mode[_INPUT_FLAGS] &= ~(termios.IXON | termios.ICRNL)
                    mode[_LOCAL_FLAGS] &= ~(termios.ECHO | termios.ICANON | termios.IEXTEN)
                    mode[_CHARACTERS][termios.VMIN], mode[_CHARACTERS][termios.VTIME] = 1, 0
                    termios.tcsetattr(self._descriptor, termios.TCSANOW, mode)

        def give_back(self) -> None:
            if self._original:
                with suppress(termios.error):
                    # Discard unread keys, which may be secret and would reach the shell.
                    termios.tcflush(self._descriptor, termios.TCIFLUSH)
                    termios.tcsetattr(self._descriptor, termios.TCSANOW, self._original)

        def read(self, seconds: float) -> str | None:
            """What has arrived, or None after `seconds` of silence. Raises EOFError or OSError."""
            ready, _, _ = select.select([self._descriptor], [], [], seconds)
            return self._read_bytes() if ready else None
