import io
import re
import shutil
import subprocess
import zipfile

import pytest

from bot.chronicle.book import publish
from tests.chronicle.any_prose import many, posted
from tests.chronicle.campaigns import HOSTILE, hostile, long_war, winter
from tests.chronicle.tables import Table


def volumes(table, size_limit=10**7):
    return publish(table.game, table.entries, format="epub", session=None, size_limit=size_limit)


def files_in(volume):
    with zipfile.ZipFile(io.BytesIO(volume)) as epub:
        return {name: epub.read(name).decode(errors="replace") for name in epub.namelist()}


@pytest.mark.slow
@pytest.mark.skipif(not shutil.which("epubcheck"), reason="epubcheck is not installed")
@pytest.mark.parametrize(
    "table",
    [
        lambda: posted(winter(), many(200, seed=21)),
        lambda: hostile(
            HOSTILE[1], "\n".join(["||a [b](https://example.org/%zz)||", "https://[x", *HOSTILE])
        ),
        lambda: Table(seated=False),
    ],
    ids=["a campaign with any prose", "hostile text", "no story"],
)
def test_epubcheck_accepts_it(table, tmp_path):
    [(name, volume)] = volumes(table())
    (tmp_path / name).write_bytes(volume)
    # Debian's command is the jar itself, which runs by name only where binfmt is set up.
    for_a_short_run = ["-XX:TieredStopAtLevel=1", "-XX:+UseSerialGC"]
    command = ["java", *for_a_short_run, "-jar", shutil.which("epubcheck"), tmp_path / name]
    checked = subprocess.run(command, capture_output=True, text=True, check=False)
    assert checked.returncode == 0, checked.stderr


def test_it_has_a_cover_and_the_chapters_of_the_other_formats():
    table = winter()
    [(name, volume)] = volumes(table)
    files = files_in(volume)
    [(_, written)] = publish(
        table.game, table.entries, format="markdown", session=None, size_limit=10**7
    )
    assert name == "the-last-winter-chronicle.epub"
    assert (
        'href="cover.jpg" media-type="image/jpeg" properties="cover-image"' in files["package.opf"]
    )
    contents = re.findall(r"<li><a [^>]+>(.+?)</a>", files["contents.xhtml"])
    assert contents == re.findall(r"(?m)^- \[(.+?)\]\(#", written.decode())


def test_a_spoiler_is_outside_the_reading_order():
    [(_, volume)] = volumes(hostile("Name", "It is ||the queen||."))
    files = files_in(volume)
    hiding = [name for name, content in files.items() if "the queen" in content]
    assert hiding
    assert all(f'idref="{name}" linear="no"' in files["package.opf"] for name in hiding)


def test_a_long_one_comes_in_volumes_with_nothing_lost():
    parts = [volume for _, volume in volumes(long_war(1500), size_limit=48_000)]
    assert len(parts) > 2
    assert max(map(len, parts)) <= 48_000
    text = "".join(content for part in parts for content in files_in(part).values())
    assert re.findall(r"Deed (\d+)", text) == [str(number) for number in range(1500)]
