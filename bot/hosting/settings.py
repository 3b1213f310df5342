"""The settings, from the environment or else from a `.env` file in the working folder."""

import io
import json
import os
import re
from pathlib import Path
from typing import Annotated

import platformdirs
from dotenv.parser import parse_stream
from pydantic import AfterValidator, BaseModel, Field, SecretStr, ValidationError

from bot.hosting.errors import BadSetting

_QUOTES = "\"'“”‘’"


def _env_file() -> Path:
    return Path(os.environ.get("POOLARIS_ENV_FILE") or ".env")


def _token(typed: SecretStr) -> SecretStr:
    token = typed.get_secret_value().removeprefix("Bot ").strip("<> ")
    if not re.fullmatch(r"[!-~]+", token):
        raise ValueError("holds a space or an odd character, so copy the token again")
    return SecretStr(token)


def _file(path: Path) -> Path:
    if not str(path).isprintable():
        raise ValueError("holds a control character, so write it with / or without double quotes")
    if "\N{REPLACEMENT CHARACTER}" in str(path):
        raise ValueError("holds a letter that cannot be read, so save the file as UTF-8")
    expanded = os.path.expanduser(os.path.expandvars(path))  # noqa: PTH111 (Path's can raise)
    # A relative path must name the same database from whichever folder a command is run.
    return (_env_file().parent / expanded).resolve()


def _api(url: str) -> str:
    if not re.fullmatch(r"https?://[^\s/]\S*/api/v10/?", url):
        raise ValueError("must begin with http:// or https:// and end in /api/v10")
    return url.rstrip("/")


def _gateway(url: str) -> str:
    if not re.fullmatch(r"wss?://[^\s/]\S*", url):
        raise ValueError("must begin with ws:// or wss://")
    return url


def _default_database() -> Path:
    return platformdirs.user_data_path("poolaris", appauthor=False) / "poolaris.db"


class Settings(BaseModel):
    discord_token: Annotated[SecretStr, AfterValidator(_token)] | None = None
    poolaris_database: Annotated[Path, AfterValidator(_file)] = Field(
        default_factory=_default_database
    )
    poolaris_api_url: Annotated[str, AfterValidator(_api)] | None = None
    poolaris_gateway_url: Annotated[str, AfterValidator(_gateway)] | None = None

    @property
    def token(self) -> str:
        if self.discord_token is None:
            raise BadSetting(
                "DISCORD_TOKEN is not set: put DISCORD_TOKEN=… in a file called .env in this "
                "folder, with the token from the Bot page of Discord’s developer portal."
            )
        return self.discord_token.get_secret_value()


def load_settings() -> Settings:
    given = [*_read_env_file(_env_file()), *os.environ.items()]
    tidied = ((name.lower(), value.strip().strip(_QUOTES).strip()) for name, value in given)
    try:
        return Settings.model_validate({name: value for name, value in tidied if value})
    except ValidationError as error:
        fault = error.errors()[0]
        reason = fault["msg"].removeprefix("Value error, ")
        raise BadSetting(f"{str(fault['loc'][0]).upper()} {reason}.") from None


def _read_env_file(path: Path) -> list[tuple[str, str]]:
    try:
        raw = path.read_bytes() if path.is_file() else b""
    except OSError as error:
        raise BadSetting(f"Cannot read {path}: {error.strerror}.") from None
    # Notepad and PowerShell write byte-order marks and UTF-16.
    text = raw.decode(json.detect_encoding(raw), errors="replace")
    pairs = []
    for line in parse_stream(io.StringIO(text, newline=None)):
        if line.error or (line.key and line.value is None):
            blank_lines = len(line.original.string) - len(line.original.string.lstrip("\n"))
            number = line.original.line + blank_lines
            raise BadSetting(f"Line {number} of {path} is not of the form NAME=value.")
        if line.key and line.value:
            _check_name(line.key, path)
            pairs.append((line.key, line.value))
    return pairs


def _check_name(name: str, path: Path) -> None:
    """A misspelt POOLARIS_DATABASE would otherwise start the bot on another, empty database."""
    if name.upper().startswith("POOLARIS") and name.lower() not in Settings.model_fields:
        known = ", ".join(Settings.model_fields).upper()
        raise BadSetting(f"{name} in {path} is not one of the settings, which are {known}.")
