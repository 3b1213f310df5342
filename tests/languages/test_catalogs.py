"""The catalogs are whole, and in step with the source. `scripts/translate` puts them so."""

import io

import pytest
from babel.messages import Catalog
from babel.messages.mofile import write_mo
from babel.messages.pofile import read_po

from bot.locales import CODES
from scripts import catalogs


def outline(catalog):
    return {message.id: sorted(" ".join(message.auto_comments).split()) for message in catalog}


@pytest.fixture(scope="module")
def in_the_source():
    return outline(catalogs.template())


def test_the_template_has_the_messages_of_the_source(in_the_source):
    with (catalogs.LOCALES / "poolaris.pot").open("rb") as written:
        assert outline(read_po(written)) == in_the_source


@pytest.mark.parametrize("code", CODES[1:])
def test_a_catalog_is_whole_and_compiled(code, in_the_source):
    catalog = catalogs.read(code)
    assert outline(catalog) == in_the_source
    assert catalogs.faults(catalog) == []

    compiled = io.BytesIO()
    write_mo(compiled, catalog)
    assert compiled.getvalue() == catalogs.path_of(code).with_suffix(".mo").read_bytes()


@pytest.mark.parametrize(
    ("translation", "flags", "fault"),
    [
        ("", (), "missing"),
        ("`/poolaris cast` {name}", ("fuzzy",), "outdated"),
        ("`/poolaris cast` {nom}", (), "other placeholders"),
        ("`/poolaris cast` {name} {", (), "other placeholders"),
        ("`/poolaris cast`", (), "other placeholders"),
        ("`/poolaris lancer` {name}", (), "other commands"),
        ("`/poolaris cast` pour {name}", (), "over 20 characters"),
    ],
)
def test_a_fault_is_named(translation, flags, fault):
    english, catalog = "{name}: `/poolaris cast`", Catalog("fr")
    catalog.add(english, translation, flags=flags, auto_comments=["At most 20 characters."])
    assert catalogs.faults(catalog) == [f"{fault}: {english}"]


def test_every_plural_form_keeps_its_placeholders():
    catalog = Catalog("fr")
    forms = ("{count} dé pour {name}", "{count} de dés pour {nom}", "{count} dés pour {name}")
    catalog.add(("{count} die for {name}", "{count} dice for {name}"), forms)
    assert catalogs.faults(catalog) == ["other placeholders: {count} die for {name}"]
