"""A numbered diagram of the main line, as SVG or PNG. Both draw the same list of shapes."""

from collections.abc import Iterator
from io import BytesIO
from string import ascii_lowercase
from typing import NamedTuple

from wuzi.records.tree import Record
from wuzi.rules import Color, Point

_CELL = 44
_SMOOTHING = 3
_WOOD, _INK, _LAST = "#ebc988", "#4d3312", "#e5482f"
_STONES = {Color.BLACK: "#1d1c1a", Color.WHITE: "#fbf8f1"}


class _Line(NamedTuple):
    x1: float
    y1: float
    x2: float
    y2: float


class _Disc(NamedTuple):
    x: float
    y: float
    fill: str


class _Text(NamedTuple):
    x: float
    y: float
    text: str
    fill: str


_RADIUS, _TYPE, _LINE = 0.47, 0.4, 0.025
_MARGIN = 1.2


def _shapes(record: Record) -> Iterator[_Line | _Disc | _Text]:
    """In units of one cell, from the top left point."""
    last = record.size - 1
    for index in range(record.size):
        yield _Line(0, index, last, index)
        yield _Line(index, 0, index, last)
        yield _Text(index, last + 0.82, ascii_lowercase[index], _INK)
        yield _Text(-0.82, index, str(record.size - index), _INK)
    for point, color in record.stones.items():
        yield _Disc(point.x, last - point.y, _STONES[color])
    moves, color = record.main_line(), record.first
    for number, move in enumerate(moves, 1):
        if isinstance(move, Point):
            yield _Disc(move.x, last - move.y, _STONES[color])
            ink = _LAST if number == len(moves) else _STONES[color.other]
            yield _Text(move.x, last - move.y, str(number), ink)
        color = color.other


def write_svg(record: Record) -> str:
    side = record.size - 1 + 2 * _MARGIN
    parts = [
        f'<svg xmlns="http://www.w3.org/2000/svg" viewBox="0 0 {side * _CELL:g} {side * _CELL:g}"'
        f' font-family="sans-serif" font-size="{_TYPE * _CELL:g}" text-anchor="middle">',
        f'<rect width="100%" height="100%" fill="{_WOOD}"/>',
    ]

    def at(units: float) -> str:
        return f'"{(units + _MARGIN) * _CELL:g}"'

    for shape in _shapes(record):
        match shape:
            case _Line(x1, y1, x2, y2):
                ends = f"x1={at(x1)} y1={at(y1)} x2={at(x2)} y2={at(y2)}"
                parts.append(f'<line {ends} stroke="{_INK}"/>')
            case _Disc(x, y, fill):
                paint = f'fill="{fill}" stroke="{_INK}"'
                parts.append(f'<circle cx={at(x)} cy={at(y)} r="{_RADIUS * _CELL:g}" {paint}/>')
            case _Text(x, y, text, fill):
                parts.append(f'<text x={at(x)} y={at(y)} dy=".35em" fill="{fill}">{text}</text>')
    return "\n".join([*parts, "</svg>\n"])


def write_png(record: Record) -> bytes:
    from PIL import Image, ImageDraw, ImageFont

    scale = _CELL * _SMOOTHING
    side = round((record.size - 1 + 2 * _MARGIN) * _CELL) * _SMOOTHING
    image = Image.new("RGB", (side, side), _WOOD)
    pen, font = ImageDraw.Draw(image), ImageFont.load_default(_TYPE * scale)
    width = round(_LINE * scale)

    def at(x: float, y: float) -> tuple[float, float]:
        return (x + _MARGIN) * scale, (y + _MARGIN) * scale

    for shape in _shapes(record):
        match shape:
            case _Line(x1, y1, x2, y2):
                pen.line([at(x1, y1), at(x2, y2)], _INK, width)
            case _Disc(x, y, fill):
                pen.circle(at(x, y), _RADIUS * scale, fill, _INK, width)
            case _Text(x, y, text, fill):
                pen.text(at(x, y), text, fill, font, anchor="mm")
    output = BytesIO()
    image.reduce(_SMOOTHING).save(output, "png")
    return output.getvalue()
