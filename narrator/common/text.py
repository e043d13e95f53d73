"""Text as people really type it."""

import re
import unicodedata


def plain(text: str) -> str:
    """Without case, full-width forms, invisible marks or spaces at the ends."""
    if text.isascii():  # Every key of every script comes this way, at each start.
        return text.lower().strip()
    folded = unicodedata.normalize("NFKC", text).casefold()
    return "".join(c for c in folded if unicodedata.category(c) != "Cf").strip()


def name_of(text: str) -> str:
    """An id: "Wolf King" and "wolf-king" are both `wolf_king`."""
    return re.sub(r"[\s_-]+", "_", plain(text))
