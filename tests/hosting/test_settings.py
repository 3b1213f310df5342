"""`.env` files, as people really type and save them."""

import os
from pathlib import Path

import pytest

from bot.hosting.errors import BadSetting
from bot.hosting.settings import load_settings

TOKEN = "MTIz.Gab-cd.e_fG"
PLAIN = f"# Poolaris\nDISCORD_TOKEN={TOKEN}\nPOOLARIS_DATABASE=été/my games.db\n"


@pytest.fixture(autouse=True)
def env_file(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    monkeypatch.setenv("HOME", str(tmp_path / "home"))
    for name in list(os.environ):
        if name.startswith(("POOLARIS_", "DISCORD_")):
            monkeypatch.delenv(name)
    return tmp_path / ".env"


@pytest.mark.parametrize("encoding", ["utf-8", "utf-8-sig", "utf-16", "utf-16-le", "utf-16-be"])
@pytest.mark.parametrize("newline", ["\n", "\r\n", "\r"])
def test_however_it_is_saved(env_file, encoding, newline):
    env_file.write_text(PLAIN, encoding, newline=newline)
    settings = load_settings()
    assert settings.token == TOKEN
    assert settings.poolaris_database == env_file.parent / "été" / "my games.db"


@pytest.mark.parametrize(
    "line",
    [
        "DISCORD_TOKEN={}",
        "\n\n\tDISCORD_TOKEN = {}  \n\n",
        "DISCORD_TOKEN=\N{NO-BREAK SPACE}{}\N{NO-BREAK SPACE}",
        "export DISCORD_TOKEN={}",
        "discord_token={}",
        'DISCORD_TOKEN="{}"',
        "DISCORD_TOKEN='{}' # from the portal",
        "DISCORD_TOKEN={} # from the portal",
        "DISCORD_TOKEN=“{}”",
        "DISCORD_TOKEN=<{}>",
        "DISCORD_TOKEN=Bot {}",
        "DISCORD_TOKEN=\nDISCORD_TOKEN={}",
        "DISCORD_TOKEN=old\nDISCORD_TOKEN={}",
        "COMPOSE_PROJECT_NAME=ice\nDISCORD_TOKEN={}",
    ],
)
def test_however_the_token_is_typed(env_file, line):
    env_file.write_text(line.format(TOKEN), "utf-8")
    assert load_settings().token == TOKEN


@pytest.mark.parametrize("home", ["~", "$HOME", "${HOME}"])
def test_a_database_in_the_home_folder(env_file, home):
    env_file.write_text(f"POOLARIS_DATABASE={home}/games.db")
    assert load_settings().poolaris_database == Path.home() / "games.db"


@pytest.mark.parametrize(
    ("content", "cause"),
    [
        (TOKEN, "Line 1 of .env is not of the form NAME=value"),
        (f"# Mine\n\nDISCORD_TOKEN: {TOKEN}", "Line 3 of .env"),
        (f'DISCORD_TOKEN="{TOKEN}', "Line 1 of .env"),
        (f"DISCORD_TOKEN={TOKEN} {TOKEN}", "copy the token again"),
        ('POOLARIS_DATABASE="C:\\temp\\new.db"', "write it with / or without double quotes"),
        ("POOLARIS_DATABASE=été.db", "holds bytes that are not UTF-8"),
        ("POOLARIS_DB=games.db", "POOLARIS_DB in .env is not one of the settings"),
        ("POOLARIS_SERVER_QUOTA_MB=1.000", "whole number of megabytes"),
        ("POOLARIS_SERVER_QUOTA_MB=2 GB", "whole number of megabytes"),
        ("POOLARIS_SERVER_QUOTA_MB=0", "above 0"),
        (f'POOLARIS_DATABASE="games.db\nDISCORD_TOKEN={TOKEN}"', "holds a control character"),
        ("POOLARIS_API_URL=http://127.0.0.1", "POOLARIS_API_URL must"),
        ("POOLARIS_GATEWAY_URL=http://127.0.0.1", "POOLARIS_GATEWAY_URL must"),
    ],
)
def test_what_cannot_be_read_is_named_but_never_quoted(env_file, content, cause):
    env_file.write_text(content, "cp1252")
    with pytest.raises(BadSetting, match=cause) as refusal:
        load_settings()
    assert TOKEN not in str(refusal.value)


def test_the_environment_wins_unless_it_is_blank(env_file, monkeypatch):
    env_file.write_text(PLAIN, "utf-8")
    monkeypatch.setenv("DISCORD_TOKEN", "")
    assert load_settings().token == TOKEN
    monkeypatch.setenv("DISCORD_TOKEN", "another")
    assert load_settings().token == "another"


def test_a_file_elsewhere_names_the_database_beside_it(env_file, monkeypatch):
    env_file.write_text(PLAIN, "utf-8")
    monkeypatch.setenv("POOLARIS_ENV_FILE", str(env_file))
    monkeypatch.chdir(env_file.parent.parent)
    assert load_settings().poolaris_database == env_file.parent / "été" / "my games.db"


def test_the_example_needs_only_its_token(env_file):
    example = (Path(__file__).parents[2] / ".env.example").read_text("utf-8")
    env_file.write_text(example.replace("DISCORD_TOKEN=", f"DISCORD_TOKEN={TOKEN}"), "utf-8")
    assert load_settings().model_fields_set == {"discord_token"}


@pytest.mark.parametrize(
    "content",
    [
        f"# été\nDISCORD_TOKEN={TOKEN}".encode("cp1252"),
        f"DISCORD_TOKEN={TOKEN} # 雪".encode("shift-jis"),
        f"DISCORD_TOKEN={TOKEN}\n# Mine".encode("utf-16") + b"\n",
        f"DISCORD_TOKEN={TOKEN}".encode("utf-32"),
    ],
    ids=["cp1252", "shift-jis", "utf-16 and one more byte", "utf-32"],
)
def test_stray_bytes_outside_the_settings_do_no_harm(env_file, content):
    env_file.write_bytes(content)
    assert load_settings().token == TOKEN


@pytest.mark.parametrize("ending", ["\r\n", "\n# Mine"])
@pytest.mark.parametrize(
    ("first", "added"), [("utf-8", "utf-16-le"), ("utf-8-sig", "utf-16"), ("utf-16", "utf-8")]
)
def test_a_file_in_two_encodings_is_named_as_such(env_file, first, added, ending):
    begun = f"POOLARIS_DATABASE=games.db{ending}".encode(first)
    env_file.write_bytes(begun + f"DISCORD_TOKEN={TOKEN}\r\n".encode(added))
    with pytest.raises(BadSetting, match="partly UTF-8 and partly UTF-16"):
        load_settings()


def test_a_named_file_that_is_not_there(env_file, monkeypatch):
    env_file.write_text(PLAIN, "utf-8")
    monkeypatch.setenv("POOLARIS_ENV_FILE", "poolaris.env")
    with pytest.raises(BadSetting, match=r"poolaris\.env, which POOLARIS_ENV_FILE names: No such"):
        load_settings()


def test_a_token_in_the_file_that_notepad_renamed(env_file):
    env_file.with_name(".env.txt").write_text(PLAIN, "utf-8")
    with pytest.raises(BadSetting, match=r"\.env\.txt is not read.* rename it to \.env\.$"):
        _ = load_settings().token
