"""Downloading a model. It appears in its folder whole and checked, or not at all."""

import hashlib
import shutil
import sys
import tempfile
import threading
import time
import zipfile
import zlib
from contextlib import suppress
from http.client import HTTPException, HTTPResponse
from pathlib import Path
from queue import Empty, SimpleQueue
from urllib.parse import urlsplit
from urllib.request import urlopen

import click

from narrator.devices.models import Download, Model

MAX_BYTES = 500_000_000  # This limits both a download and what it unpacks to.
ABANDONED_SECONDS = 3600
DRAFT = ".draft-"


class FetchError(Exception):
    pass


def fetch(model: Model, timeout_seconds: float) -> None:
    """Download and install a model, giving up on an address silent for `timeout_seconds`."""
    store = model.folder.parent
    try:
        store.mkdir(parents=True, exist_ok=True)
        _remove_old_drafts(store)
        with tempfile.TemporaryDirectory(dir=store, prefix=DRAFT) as scratch:
            draft = Path(scratch, model.name)
            draft.mkdir()
            for download in model.files:
                file = draft / download.urls[0].rpartition("/")[2]
                _download(download, file, timeout_seconds)
                if file.suffix == ".zip":
                    _unpack(file, model.name)
            if not model.complete_in(draft):
                raise FetchError("the download is not a whole model")
            if model.folder.exists():
                model.folder.rename(Path(scratch, "broken"))
            draft.rename(model.folder)
    except OSError as error:
        raise FetchError(f"{store} cannot be written: {error.strerror}") from None


def _remove_old_drafts(store: Path) -> None:
    """Remove what a power cut left behind."""
    for draft in store.glob(f"{DRAFT}*"):
        with suppress(OSError):
            if time.time() - draft.stat().st_mtime > ABANDONED_SECONDS:
                shutil.rmtree(draft)


def _download(download: Download, file: Path, timeout_seconds: float) -> None:
    causes = []
    for url in download.urls:
        try:
            with _open(url, timeout_seconds) as response:
                digest = _save(response, file)
            if download.sha256 in (None, digest):
                return
            cause: object = "the file does not match its checksum"
        except (OSError, HTTPException, FetchError) as error:
            cause = getattr(error, "reason", error)
        causes.append(f"{urlsplit(url).hostname}: {cause}")
    raise FetchError("; ".join(causes))


def _open(url: str, timeout_seconds: float) -> HTTPResponse:
    """Connect on a thread, because a timeout does not cover looking up a name on a dead network."""
    outcomes: SimpleQueue[HTTPResponse | Exception] = SimpleQueue()

    def connect() -> None:
        try:
            outcomes.put(urlopen(url, timeout=3 * timeout_seconds))
        except (OSError, HTTPException) as error:
            outcomes.put(error)

    threading.Thread(target=connect, daemon=True).start()
    try:
        outcome = outcomes.get(timeout=timeout_seconds)
    except Empty:
        raise FetchError("no answer") from None
    if isinstance(outcome, Exception):
        raise outcome
    return outcome


def _save(response: HTTPResponse, file: Path) -> str:
    size, digest = response.length, hashlib.sha256()
    blocks = iter(lambda: response.read(1 << 16), b"")
    bar = click.progressbar(blocks, length=size, label=file.name, file=sys.stderr, width=20)
    with file.open("wb") as out, bar:
        for block in blocks:
            out.write(block)
            digest.update(block)
            bar.update(len(block))
            if out.tell() > MAX_BYTES:
                raise FetchError(f"the file is larger than the limit of {MAX_BYTES:,} bytes")
        if size and out.tell() < size:
            raise FetchError("the download broke off")
    return digest.hexdigest()


def _unpack(file: Path, name: str) -> None:
    """Replace the archive with the contents of its one folder, which must be called `name`."""
    try:
        with zipfile.ZipFile(file) as archive:
            if sum(member.file_size for member in archive.infolist()) > MAX_BYTES:
                raise FetchError(f"it unpacks to more than the limit of {MAX_BYTES:,} bytes")
            for member in archive.namelist():
                if not member.startswith(f"{name}/") or ".." in Path(member).parts:
                    raise FetchError("the archive has files outside the model's folder")
            archive.extractall(file.parent.parent)
    except (zipfile.BadZipFile, zlib.error, EOFError, RuntimeError):
        raise FetchError("the download is a damaged zip file") from None
    file.unlink()
