import pytest

from tests.sample_campaign import DOCS, play


@pytest.mark.slow
async def test_the_sample_chronicle_is_what_its_campaign_gives(evening):
    books = await play(evening)
    assert books["markdown"] == (DOCS / "sample-chronicle.md").read_text(encoding="utf-8")
