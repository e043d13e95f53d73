"""Another installed narrator, such as an earlier release, measured through its own commands."""

import json
import os
import subprocess
import tempfile
from collections.abc import Sequence
from pathlib import Path
from typing import Any

from narrator.bench.figures import LeftOutError
from narrator.common.errors import UserError
from narrator.devices.hearing.sound import RATE, Samples

_VERSION_SECONDS = 60


class Release:
    """Raises UserError for a program that does not run."""

    def __init__(self, program: Path, settings: dict[str, object]) -> None:
        self._program = program.absolute()
        self._variables = {f"NARRATOR_{key.upper()}": str(value) for key, value in settings.items()}
        try:
            self._run("--version", timeout=_VERSION_SECONDS)
        except LeftOutError as error:
            raise UserError(str(error)) from None

    def hear(self, question: str, players: int, sounds: Sequence[Samples]) -> list[list[str]]:
        """The answers that it takes from each sound."""
        import soundfile

        with tempfile.TemporaryDirectory(prefix="narrator-bench-") as folder:
            files = [Path(folder, f"{number}.wav") for number in range(len(sounds))]
            for file, sound in zip(files, sounds, strict=True):
                soundfile.write(file, sound, RATE, "FLOAT")
            printed = self._run("hear", f"--question={question}", f"--players={players}", *files)
        return [[*map(str, one["answers"])] for one in self._parsed(printed)]

    def figures(self, part: str, clips: Path | None) -> dict[str, float]:
        """What its own benchmark finds, by the figure's name."""
        printed = self._run("bench", *([clips] if clips else []), f"--only={part}", "--json")
        [result] = self._parsed(printed)[0]["parts"]
        if not result["figures"]:
            raise LeftOutError(f"the other narrator's figures: {'; '.join(result['left_out'])}")
        return {figure["name"]: figure["ours"] for figure in result["figures"]}

    def _parsed(self, printed: str) -> list[Any]:
        try:
            return [json.loads(line) for line in printed.splitlines()]
        except ValueError:
            raise LeftOutError(f"{self._program}: does not answer as narrator does") from None

    def _run(self, *arguments: str | Path, timeout: float | None = None) -> str:
        try:
            done = subprocess.run(
                [self._program, *arguments],
                capture_output=True,
                text=True,
                env=os.environ | self._variables,
                timeout=timeout,
            )
        except (OSError, subprocess.TimeoutExpired) as error:
            cause = getattr(error, "strerror", None) or "it does not answer"
            raise LeftOutError(f"{self._program}: cannot be run: {cause}") from None
        if done.returncode:
            cause = "".join(done.stderr.strip().splitlines()[-1:])
            raise LeftOutError(f"{self._program}: failed: {cause}")
        return done.stdout
