"""The Markdown table, and the machine that it was measured on."""

import platform
import re
import sqlite3
import sys
from importlib.metadata import version
from pathlib import Path
from typing import NamedTuple

import psutil

from bench.scale import FULL, Scale


class Row(NamedTuple):
    subject: str
    figures: str
    target: str
    met: bool | None


def progress(line: str) -> None:
    print(line, file=sys.stderr, flush=True)


def report(rows: list[tuple[str, Row]], scale: Scale, scratch: Path, *, profiled: bool) -> str:
    lines = ["| name | measure | figures | target | result |", "| --- " * 5 + "|"]
    for name, (subject, figures, target, met) in rows:
        verdict = {True: "met", False: "**missed**", None: ""}[met]
        lines.append(f"| `{name}` | {subject} | {figures} | {target} | {verdict} |")
    runs = f"Medians of {scale.runs} runs" if scale.runs > 1 else "One run"
    runs += f", or {scale.long_runs} of a long measure." if scale.long_runs != scale.runs else "."
    lines += ["", f"{runs} CPU is in shares of one core.", _hardware(scratch), _versions()]
    if scale.campaign < FULL.campaign:
        lines.append("**A quick run: it shows that the benchmark works, and nothing about speed.**")
    if profiled:
        lines.append("**The profiler slowed the bot in `votes`.**")
    return "\n".join(lines)


def _hardware(scratch: Path) -> str:
    cpuinfo = Path("/proc/cpuinfo")
    model = re.search(r"model name\s*: (.*)", cpuinfo.read_text()) if cpuinfo.exists() else None
    mounts = [m for m in psutil.disk_partitions(all=True) if scratch.is_relative_to(m.mountpoint)]
    disk = max(mounts, key=lambda mount: len(mount.mountpoint)).fstype if mounts else "a disk"
    return (
        f"{model[1] if model else platform.machine()}, {psutil.cpu_count()} cores, "
        f"{psutil.virtual_memory().total / 2**30:.0f} GiB, databases on {disk}, "
        f"{platform.system()} {platform.release()}."
    )


def _versions() -> str:
    libraries = [f"{name} {version(name)}" for name in ("discord.py", "orjson", "pydantic")]
    own = [f"Python {platform.python_version()}", f"SQLite {sqlite3.sqlite_version}"]
    return ", ".join(own + libraries) + "."
