import pytest

from tests.sample_campaign import DOCS, finish, play


@pytest.mark.slow
async def test_the_sample_chronicle_is_what_its_campaign_gives(evening):
    await play(evening)
    books = await finish(evening)
    assert books["markdown"] == (DOCS / "sample-chronicle.md").read_text(encoding="utf-8")
