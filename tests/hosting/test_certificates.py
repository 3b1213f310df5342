"""A certificate that cannot be verified is no fault of the network."""

import asyncio
import shutil
import ssl
import subprocess
import sys

import pytest

# The platform changes once every library has chosen its own code for it.
AS_IF_ON = (
    "import sys, bot.app, bot.cli, bot.hosting.doctor.checks, bot.hosting.serve; "
    "sys.platform = {!r}; bot.cli.main()"
)


@pytest.fixture
def self_signed(tmp_path):
    if not shutil.which("openssl"):
        pytest.skip("openssl is not installed")
    key, certificate = tmp_path / "key.pem", tmp_path / "certificate.pem"
    request = ["openssl", "req", "-x509", "-newkey", "rsa:2048", "-nodes", "-subj", "/CN=loopback"]
    subprocess.run([*request, "-keyout", key, "-out", certificate], check=True, capture_output=True)
    context = ssl.SSLContext(ssl.PROTOCOL_TLS_SERVER)
    context.load_cert_chain(certificate, key)
    return context


@pytest.mark.parametrize(
    ("command", "platform", "remedy"),
    [
        ("run", "darwin", "Install Certificates.command"),
        ("doctor", "darwin", "Install Certificates.command"),
        ("doctor", "linux", "ca-certificates"),
    ],
)
async def test_the_remedy_is_the_platforms(discord, host, self_signed, command, platform, remedy):
    host.program = [sys.executable, "-c", AS_IF_ON.format(platform)]
    server = await asyncio.start_server(lambda _, out: out.close(), "127.0.0.1", 0, ssl=self_signed)
    async with server:
        discord.api_url = f"https://127.0.0.1:{server.sockets[0].getsockname()[1]}/api/v10"
        ended = await host.poolaris(command)
    assert ended.code == 1
    assert remedy in ended.stdout + ended.stderr
    assert "network" not in ended.stdout + ended.stderr
