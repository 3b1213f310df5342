"""The wheel is whole, and runs away from the checkout."""

import subprocess
import sys
import zipfile

from bench.member import outcome
from tests.loopback import BotProcess
from tests.loopback.process import CHECKOUT

DATA = (
    "storage/migrations/*",
    "chronicle/templates/*",
    "chronicle/templates/epub/*",
    "lore/*.toml",
    "lore/tables/*",
    "ui/pictures/*",
    "locales/*/LC_MESSAGES/*.mo",
)


def unpacked_wheel(folder):
    build = [sys.executable, "-m", "hatchling", "build", "-t", "wheel", "-d", folder]
    subprocess.run(build, cwd=CHECKOUT, check=True)
    (wheel,) = folder.glob("*.whl")
    with zipfile.ZipFile(wheel) as archive:
        archive.extractall(folder)
    return folder


async def test_the_wheel_holds_the_data_files_and_runs_elsewhere(discord, ada, tmp_path):
    site = unpacked_wheel(tmp_path / "site")
    for data in DATA:
        wanted = {path.relative_to(CHECKOUT) for path in (CHECKOUT / "bot").glob(data)}
        assert {path.relative_to(site) for path in (site / "bot").glob(data)} == wanted != set()

    program = "import bot.cli, rules; print(bot.__file__, rules.__file__); bot.cli.main()"
    command = [sys.executable, "-c", program, "run"]
    async with BotProcess(discord, tmp_path / "home", command, env={"PYTHONPATH": site}) as bot:
        assert "Rejoindre" in (await outcome(ada.run("start", language="fr"))).labels
    assert bot.stdout.startswith(f"{site}/bot/__init__.py {site}/rules/__init__.py")
