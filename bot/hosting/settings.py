"""The settings, from the environment or else from a `.env` file in the working folder."""

import io
import json
import os
import re
from pathlib import Path
from typing import Annotated

import platformdirs
from dotenv.parser import parse_stream
from pydantic import AfterValidator, BaseModel, BeforeValidator, Field, SecretStr, ValidationError

from bot.hosting.errors import BadSetting

_QUOTES = "\"'“”‘’"


def _named_env_file() -> str | None:
    return os.environ.get("POOLARIS_ENV_FILE")


def _env_file() -> Path:
    return Path(_named_env_file() or ".env")


def _token(typed: SecretStr) -> SecretStr:
    token = typed.get_secret_value().removeprefix("Bot ").strip("<> ")
    if not re.fullmatch(r"[!-~]+", token):
        raise ValueError("holds a space or an odd character, so copy the token again")
    return SecretStr(token)


def _file(path: Path) -> Path:
    if not str(path).isprintable():
        raise ValueError("holds a control character, so write it with / or without double quotes")
    if "\N{REPLACEMENT CHARACTER}" in str(path):  # It would name a new, empty database.
        raise ValueError("holds bytes that are not UTF-8 or UTF-16")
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


def _megabytes(typed: object) -> object:
    """Accept only digits, since pydantic would take 1.000 for 1."""
    if not re.fullmatch(r"0*[1-9][0-9]*", str(typed)):
        raise ValueError("must be a whole number of megabytes above 0, in digits only, such as 500")
    return typed


def _default_database() -> Path:
    return platformdirs.user_data_path("poolaris", appauthor=False) / "poolaris.db"


class Settings(BaseModel):
    discord_token: Annotated[SecretStr, AfterValidator(_token)] | None = None
    poolaris_database: Annotated[Path, AfterValidator(_file)] = Field(
        default_factory=_default_database
    )
    poolaris_api_url: Annotated[str, AfterValidator(_api)] | None = None
    poolaris_gateway_url: Annotated[str, AfterValidator(_gateway)] | None = None
    poolaris_server_quota_mb: Annotated[int, BeforeValidator(_megabytes)] | None = None

    @property
    def token(self) -> str:
        if self.discord_token is None:
            raise BadSetting(f"DISCORD_TOKEN is not set: {_where_the_token_goes()}.")
        return self.discord_token.get_secret_value()


def _where_the_token_goes() -> str:
    path = _env_file()
    # Notepad and TextEdit add this ending, and Explorer and the Finder hide it.
    if Path(f"{path}.txt").is_file():
        return f"{path}.txt is not read, so if the token is in it, rename it to {path}"
    return (
        f"put DISCORD_TOKEN=… in {_named_env_file() or 'a file called .env in this folder'}, "
        "with the token from the Bot page of Discord’s developer portal"
    )


def load_settings() -> Settings:
    has_a_file = _named_env_file() or _env_file().is_file()
    given = [*(_read_env_file(_env_file()) if has_a_file else ()), *os.environ.items()]
    tidied = ((name.lower(), value.strip().strip(_QUOTES).strip()) for name, value in given)
    try:
        return Settings.model_validate({name: value for name, value in tidied if value})
    except ValidationError as error:
        fault = error.errors()[0]
        reason = fault["msg"].removeprefix("Value error, ")
        raise BadSetting(f"{str(fault['loc'][0]).upper()} {reason}.") from None


def _text_of(path: Path) -> str:
    named = f"{path}, which POOLARIS_ENV_FILE names" if _named_env_file() else path
    try:
        raw = path.read_bytes()
    except OSError as error:
        raise BadSetting(f"Cannot read {named}: {error.strerror}.") from None
    # Notepad and PowerShell write UTF-16. Stray bytes in a comment do no harm.
    encoding = json.detect_encoding(raw)
    text = raw.decode(encoding, errors="replace")
    if "\0" in text or (encoding.startswith("utf-16") and re.search(rb"[A-Z_]{8} ?=", raw)):
        raise BadSetting(
            f"{path} is partly UTF-8 and partly UTF-16, as adding a line with >> can leave it. "
            "Write it again in an editor, and save it as UTF-8."
        )
    return text


def _read_env_file(path: Path) -> list[tuple[str, str]]:
    pairs = []
    for line in parse_stream(io.StringIO(_text_of(path), newline=None)):
        if line.error or (line.key and line.value is None):
            blank_lines = len(line.original.string) - len(line.original.string.lstrip("\n"))
            number = line.original.line + blank_lines
            raise BadSetting(f"Line {number} of {path} is not of the form NAME=value.")
        if line.key and line.value:
            _check_name(line.key, path)
            pairs.append((line.key, line.value))
    return pairs


def _check_name(name: str, path: Path) -> None:
    """Refuse an unknown setting. A misspelt POOLARIS_DATABASE would open an empty database."""
    if name.upper().startswith("POOLARIS") and name.lower() not in Settings.model_fields:
        known = ", ".join(Settings.model_fields).upper()
        raise BadSetting(f"{name} in {path} is not one of the settings, which are {known}.")
