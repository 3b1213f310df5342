"""A link to a Discord upload is kept and shown without its signature, which expires."""

import pytest

from rules.model import limits

FILE = "attachments/1300000000000000001/1300000000000000002/vega.png"
UPLOAD = f"https://cdn.discordapp.com/{FILE}"
RESIZED = f"https://media.discordapp.net/{FILE}"
SIGNATURE = f"ex=6a1b2c3d&is=6a19dabd&hm={'0f' * 32}&"


def shown(card):
    return [part["media"]["url"] for part in card.parts if "media" in part]


async def set_portrait(player, address):
    form = await player.run("character edit")
    assert len(address) <= form.form["portrait"]["max_length"]
    return await player.submit(form, portrait=address)


@pytest.mark.parametrize(
    ("typed", "kept"),
    [
        (f"{UPLOAD}?{SIGNATURE}", UPLOAD),
        (f"<{UPLOAD}?{SIGNATURE}>", UPLOAD),
        (f"{RESIZED}?{SIGNATURE}=&format=webp&width=400", f"{RESIZED}?format=webp&width=400"),
        (f"https://example.org/{FILE}?{SIGNATURE}",) * 2,
    ],
)
async def test_only_discords_signature_is_dropped(table, typed, kept):
    ann, _, _ = table
    await set_portrait(ann, typed)
    assert shown((await ann.run("sheet")).card) == [kept]
    assert (await ann.run("character edit")).form["portrait"]["value"] == kept


async def test_a_portrait_has_alt_text(table):
    ann, _, _ = table
    await set_portrait(ann, UPLOAD)
    (thumbnail,) = (part for part in (await ann.run("sheet")).card.parts if "media" in part)
    assert thumbnail["description"] == "Portrait of Vega"


async def test_the_signature_does_not_count_towards_the_limit(table):
    ann, _, _ = table
    longest = UPLOAD.ljust(limits.LINE, "g")
    assert "300 characters at most" in (await set_portrait(ann, f"{longest}g?{SIGNATURE}")).refusal
    await set_portrait(ann, f"{longest}?{SIGNATURE}")
    assert shown((await ann.run("sheet")).card) == [longest]


async def test_a_link_that_was_stored_with_its_signature_is_shown_without(evening, table):
    ann, _, _ = table
    await set_portrait(ann, UPLOAD)
    evening.query(f"UPDATE snapshots SET body = replace(body, '.png', '.png?{SIGNATURE}')")
    await evening.restart()
    assert SIGNATURE in (await ann.run("character edit")).form["portrait"]["value"]
    assert shown((await ann.run("sheet")).card) == [UPLOAD]

    await ann.confirm("Accept death", await ann.go_to_the_door(await ann.roll()))
    assert shown((await ann.fill("Narrate", text="She kneels.")).card) == [UPLOAD]
