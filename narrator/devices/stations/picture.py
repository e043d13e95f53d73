"""What the small display shows. Every picture lights the same number of pixels."""

from contextlib import suppress
from dataclasses import replace
from functools import cache
from itertools import product

from PIL import Image, ImageDraw, ImageFont

from narrator.devices.stations.glyphs import Area, Pixels, balanced, can_spell, draw
from narrator.devices.stations.private_lines import PrivateLines
from narrator.script.lines import Sign

WIDTH, HEIGHT = 128, 64
_SECRET = Area(0, 0, WIDTH, 38, most_lit=1200)
_ENTRY = Area(0, 43, WIDTH, 21, most_lit=400)
LIT_PIXELS = _SECRET.most_lit + _ENTRY.most_lit
_MARGIN = 3
_WORD_HEIGHT = 14  # A Chinese word drawn above seat numbers is at most this many pixels high.
_CJK_FONTS = (
    "wqy-microhei.ttc",
    "wqy-zenhei.ttc",
    "NotoSansCJK-Regular.ttc",
    "DroidSansFallbackFull.ttf",
)


def picture(private_lines: PrivateLines) -> Image.Image:
    """The secret above the entry, each on black, among dots that keep the total light constant."""
    secret, entry = _draw(private_lines.secret, _SECRET), _draw(private_lines.entry, _ENTRY)
    kept_dark = _box_around(secret) | _box_around(entry)
    spare = (pixel for pixel in _evenly_spread() if pixel not in kept_dark)
    image = Image.new("1", (WIDTH, HEIGHT))
    ImageDraw.Draw(image).point(list(balanced(secret | entry, spare, LIT_PIXELS)), fill=255)
    return image


@cache
def cjk_font() -> ImageFont.FreeTypeFont | None:
    for name in _CJK_FONTS:
        with suppress(OSError):
            return ImageFont.truetype(name)
    return None


def _draw(sign: Sign, area: Area) -> Pixels:
    if not can_spell(sign.word) and (font := cjk_font()):
        if sign.mark:  # The mark says more than the word, so only the mark is drawn.
            return draw(replace(sign, word=""), area)
        if not sign.seats:
            return _typeset_in(area, sign.word, font) or draw(sign, area)
        above = area._replace(height=_WORD_HEIGHT, most_lit=area.most_lit // 3)
        drop = _WORD_HEIGHT + 2
        below = Area(area.left, area.top + drop, area.width, area.height - drop, 2 * above.most_lit)
        return _typeset_in(above, sign.word, font) | draw(Sign(seats=sign.seats), below)
    return draw(sign, area)


def _typeset_in(area: Area, word: str, font: ImageFont.FreeTypeFont) -> Pixels:
    sizes = (font.font_variant(size=size) for size in range(area.height, 9, -2))
    fitted = (area.centred(_typeset(" ".join(word.split()), sized)) for sized in sizes)
    return next(filter(None, fitted), set())


def _typeset(words: str, font: ImageFont.FreeTypeFont) -> Pixels:
    if font.getlength(words) > WIDTH:
        return set()
    image = Image.new("1", (WIDTH, HEIGHT))
    ImageDraw.Draw(image).text((0, 0), words, fill=255, font=font)
    return {(n % WIDTH, n // WIDTH) for n, lit in enumerate(image.convert("L").tobytes()) if lit}


def _box_around(pixels: Pixels) -> Pixels:
    if not pixels:
        return set()
    xs, ys = (range(min(v) - _MARGIN, max(v) + _MARGIN + 1) for v in zip(*pixels, strict=True))
    return set(product(xs, ys))


@cache
def _evenly_spread() -> list[tuple[int, int]]:
    """Every pixel in Bayer dither order, so that lighting the first few gives an even grey."""

    def rank(pixel: tuple[int, int]) -> list[int]:
        x, y = pixel
        return [number >> bit & 1 for bit in range(6) for number in (x ^ y, y)]

    return sorted(product(range(WIDTH), range(HEIGHT)), key=rank)
