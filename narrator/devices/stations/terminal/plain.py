"""Whole lines, with no redraws or colour: for screen readers, braille displays and pipes.

The table is not drawn, since the captions say all that it shows.
"""

from narrator.devices.stations.terminal import text
from narrator.devices.stations.terminal.scene import News, Scene
from narrator.devices.stations.turn import Turn
from narrator.script.lines import PrivateLine, PublicLine


class _Echo:
    """Typing is added to the last line, as at a shell's prompt."""

    def __init__(self) -> None:
        self._shown = ""

    def follow(self, typed: str) -> str:
        if typed.startswith(self._shown):
            output = typed.removeprefix(self._shown)
        elif typed and self._shown.startswith(typed):
            output = "\b \b" * text.width(self._shown.removeprefix(typed))
        else:
            output = self.end_line() + typed
        self._shown = typed
        return output

    def end_line(self) -> str:
        shown, self._shown = self._shown, ""
        return "\n" if shown else ""

    def below(self, scene: Scene, news: News) -> str:
        caption = f"{self.end_line()}{news.text}\n" if isinstance(news, PublicLine) else ""
        return caption + self.follow(scene.typed)


class Piped:
    """Output that is no terminal, where nothing can be taken back: secrets are lines too."""

    def __init__(self, *, typed_by_hand: bool) -> None:
        self._echo = _Echo()
        self._typed_by_hand = typed_by_hand

    def paint(self, scene: Scene, news: News) -> str:
        line = f"{self._echo.end_line()}{news.text}\n" if news and news.text else ""
        return line + self._echo.follow(scene.typed if self._typed_by_hand else "")

    def leave(self, scene: Scene) -> str:
        return self._echo.end_line()


class Plain:
    """Secrets go on a page of their own, which is never allowed to scroll."""

    def __init__(self) -> None:
        self._echo = _Echo()
        self._held: list[str] = []  # captions printed on the page, to be kept when it goes
        self._rows_used: int | None = None  # None while the page is closed

    def paint(self, scene: Scene, news: News) -> str:
        if not scene.turn.lines:
            closing = "" if self._rows_used is None else self.leave(scene)
            return closing + self._echo.below(scene, news)
        if isinstance(news, PublicLine):
            self._held.append(news.text)
        if self._rows_used is None:
            return self._echo.end_line() + text.OPEN_PAGE + self._new_page(scene, news)
        rows = text.wrap(news.text, scene.columns) if news else []
        if self._rows_used + len(rows) >= scene.rows:
            return self._new_page(scene, news)
        self._rows_used += len(rows)
        return _lines(rows)

    def leave(self, scene: Scene) -> str:
        if self._rows_used is None:
            return self._echo.end_line()
        held, self._held, self._rows_used = self._held, [], None
        return text.close_page(scene.rows) + _lines(held)

    def _new_page(self, scene: Scene, news: News) -> str:
        lines = [line.text for line in scene.turn.lines]
        if isinstance(news, PublicLine):
            lines.append(news.text)
        rows = [row for line in lines for row in text.wrap(line, scene.columns)]
        rows = rows[1 - scene.rows :]
        self._rows_used = len(rows)
        return text.wipe_page(scene.rows) + _lines(rows)


class Dumb:
    """With no control sequences only the last line can be rubbed out, so secrets stay on it."""

    def __init__(self) -> None:
        self._echo = _Echo()
        self._secrets = ""

    def paint(self, scene: Scene, news: News) -> str:
        secrets = _on_one_line(scene.turn, scene.columns)
        if not secrets:
            return self._rub_out() + self._echo.below(scene, news)
        caption = f"{news.text}\n" if isinstance(news, PublicLine) else ""
        if secrets == self._secrets and not caption:
            return ""
        output = self.leave(scene) + caption + secrets
        self._secrets = secrets
        return output

    def leave(self, scene: Scene) -> str:
        return self._rub_out() + self._echo.end_line()

    def _rub_out(self) -> str:
        secrets, self._secrets = self._secrets, ""
        return f"\r{' ' * text.width(secrets)}\r" if secrets else ""


def _on_one_line(turn: Turn, columns: int) -> str:
    """Shorten sentences to their signs, oldest first, until they fit."""
    parts = [line.text for line in turn.lines]
    for index, line in enumerate(turn.lines):
        if text.width("  ".join(parts)) > columns:
            parts[index] = _shortened(line)
    return text.tail("  ".join(parts).strip(), columns)


def _shortened(line: PrivateLine) -> str:
    if line.sign.mark:  # it has no word of its own
        return line.text
    return " ".join([text.harmless(line.sign.word), *map(str, line.sign.seats)]).strip()


def _lines(rows: list[str]) -> str:
    return "".join(f"{row}\n" for row in rows)
