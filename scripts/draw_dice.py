"""The dice as emoji, in the chronicle's colours.

Each source has its own shape, and a 1 is a star, so that nothing depends on colour alone.
An emoji is uploaded once under its name: to replace one, delete it in the developer portal.
"""

import math
from pathlib import Path
from typing import NamedTuple

from PIL import Image, ImageDraw

NIGHT, GOLD = "#0a1128", "#ffc93c"
SIZE, SHARPER = 128, 8
EDGE = 6

_CORNERS = ((-1, -1), (1, 1), (1, -1), (-1, 1))
PIPS = {
    2: _CORNERS[:2],
    3: (*_CORNERS[:2], (0, 0)),
    4: _CORNERS,
    5: (*_CORNERS, (0, 0)),
    6: (*((x, 1.08 * y) for x, y in _CORNERS), (-1, 0), (1, 0)),
}

Point = tuple[float, float]


class Look(NamedTuple):
    roundness: float
    """The exponent of its outline: 2 is a circle, and higher is squarer. 0 cuts the corners."""
    face: str
    rim: str
    pips: str
    spread: float


LOOKS = {
    "trait": Look(7, "#22397f", "#9db4f0", "#ffffff", 0.48),
    "lent": Look(2, "#c9b2f2", "#5b3a99", NIGHT, 0.40),
    "gambled": Look(0, "#f6f1e4", "#8a7f68", NIGHT, 0.43),
}


def outline(roundness: float) -> list[Point]:
    if not roundness:
        cut = 0.5
        return [
            (cut, 1),
            (1, cut),
            (1, -cut),
            (cut, -1),
            (-cut, -1),
            (-1, -cut),
            (-1, cut),
            (-cut, 1),
        ]
    turns = (math.tau * step / 240 for step in range(240))
    return [
        (
            math.copysign(abs(math.cos(turn)) ** (2 / roundness), math.cos(turn)),
            math.copysign(abs(math.sin(turn)) ** (2 / roundness), math.sin(turn)),
        )
        for turn in turns
    ]


def star() -> list[Point]:
    """The pole star: four long rays, and four short ones between."""
    reaches = [0.84, 0.3, 0.52, 0.3] * 4
    return [
        (reach * math.sin(math.tau * n / 16), reach * math.cos(math.tau * n / 16))
        for n, reach in enumerate(reaches)
    ]


def die(look: Look, face: int) -> Image.Image:
    side = SIZE * SHARPER
    image = Image.new("RGBA", (side, side))
    pen, middle = ImageDraw.Draw(image), side / 2

    def placed(points: list[Point], inset: float) -> list[Point]:
        reach = middle - inset * SHARPER
        return [(middle + x * reach, middle + y * reach) for x, y in points]

    shape = outline(look.roundness)
    pen.polygon(placed(shape, 2), fill=look.rim)
    pen.polygon(placed(shape, 2 + EDGE), fill=GOLD if face == 1 else look.face)
    if face == 1:
        pen.polygon(placed(star(), 2), fill=NIGHT)
    for x, y in PIPS.get(face, ()):
        (centre,) = placed([(x * look.spread, y * look.spread)], 2)
        pen.circle(centre, 11.5 * SHARPER, fill=look.pips)
    return image.resize((SIZE, SIZE), Image.Resampling.LANCZOS)


def main() -> None:
    folder = Path(__file__).parents[1] / "bot/ui/pictures"
    folder.mkdir(exist_ok=True)
    for source, look in LOOKS.items():
        for face in range(1, 7):
            die(look, face).quantize(64).save(folder / f"{source}_die_{face}.png", optimize=True)


if __name__ == "__main__":
    main()
