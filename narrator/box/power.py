"""The safe shutdown."""

import subprocess

_TIMEOUT_SECONDS = 15


def power_off() -> bool:
    """Ask systemd to shut the machine down. False if it will not."""
    try:
        subprocess.run(
            ["systemctl", "--no-ask-password", "poweroff"],
            stdin=subprocess.DEVNULL,
            capture_output=True,
            timeout=_TIMEOUT_SECONDS,
            check=True,
        )
    except (OSError, subprocess.SubprocessError):
        return False
    return True
