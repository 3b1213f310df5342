"""The EPUB's cover: the Little Bear over the ice, as on the web page. Shelves want a bitmap."""

import random
from pathlib import Path

from PIL import Image, ImageDraw, ImageFilter

WIDTH, HEIGHT = 1000, 1500
SKY = ((10, 17, 40), (22, 41, 90), (42, 85, 120))
STAR, RIDGE, SNOW = "#f4dc9a", "#2f4170", "#f6f8fb"
BEAR = ((130, 36), (100, 56), (76, 84), (70, 120), (46, 128), (58, 162), (84, 148), (70, 120))


def sky() -> Image.Image:
    stops = Image.new("RGB", (1, len(SKY)))
    stops.putdata(SKY)
    image = stops.resize((WIDTH, HEIGHT), Image.Resampling.BICUBIC)
    dawn = Image.new("L", image.size)
    ImageDraw.Draw(dawn).ellipse((420, 1150, 1020, 1450), fill=220)
    image.paste("#e9a878", mask=dawn.filter(ImageFilter.GaussianBlur(90)))
    return image


def ridge(chance: random.Random, level: int, rise: int, step: int) -> list[tuple[int, int]]:
    peaks = range(0, WIDTH + step, step)
    heights = (level - rise * (n % 2) - chance.randrange(rise) for n in range(len(peaks)))
    return [*zip(peaks, heights, strict=True), (WIDTH, HEIGHT), (0, HEIGHT)]


def main() -> None:
    image, chance = sky(), random.Random(1)
    pen = ImageDraw.Draw(image)
    for _ in range(260):
        place = (chance.randrange(WIDTH), chance.randrange(1100))
        pen.circle(place, chance.choice((1, 1, 1, 2)), fill="#b9c4e2")
    bear = [(500 + 3.4 * (x - 130), 430 + 3.4 * (y - 36)) for x, y in BEAR]
    pen.line(bear, fill="#8496c4", width=2)
    for star in bear:
        pen.circle(star, 8, fill=SNOW)
    x, y = bear[0]
    pen.circle((x, y), 70, outline="#8496c4", width=2)
    rays = ((0, -150), (13, -13), (110, 0), (13, 13), (0, 150), (-13, 13), (-110, 0), (-13, -13))
    pen.polygon([(x + right, y + down) for right, down in rays], fill=STAR)
    pen.polygon(ridge(chance, 1350, 50, 90), fill=RIDGE, outline="#8496c4")
    pen.polygon(ridge(chance, 1430, 18, 170), fill=SNOW)
    cover = Path(__file__).parents[1] / "bot/chronicle/templates/epub/cover.jpg"
    image.resize((WIDTH * 4 // 5, HEIGHT * 4 // 5), Image.Resampling.LANCZOS).save(
        cover, quality=80
    )


if __name__ == "__main__":
    main()
