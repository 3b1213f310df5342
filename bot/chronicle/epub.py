"""The book as an EPUB 3, in as many volumes as a size limit asks for."""

import io
import re
import uuid
import zipfile
import zlib
from collections.abc import Iterator
from dataclasses import dataclass

from markupsafe import Markup

from bot.chronicle import captions
from bot.chronicle.outline import Book, Chapter
from bot.chronicle.parts import part_label
from bot.chronicle.templating import Macros, template_file, templates

_DOCUMENT = 100_000
"""The characters at which a document is split, as e-readers are slow on longer ones."""
_FOR_EACH_DOCUMENT = 1000
"""The most bytes that a document adds in archive headers, the package and the contents."""
_NOT_XML = re.compile("[\ufffe\uffff]")
_SPOILER = '<a class="spoiler" epub:type="noteref" id="r{0}" href="spoilers-{1}.xhtml#s{0}">{2}</a>'


@dataclass(frozen=True)
class _Document:
    """A stretch of a chapter. Its spoilers are in a second file, outside the reading order."""

    name: str
    chapter: Chapter
    has_charts: bool
    files: dict[str, bytes]

    @property
    def size(self) -> int:
        return sum(map(len, self.files.values())) + _FOR_EACH_DOCUMENT


def bind_epub(book: Book, size_limit: int) -> list[bytes]:
    room = size_limit - len(_volume(book, [], part_label(10**9, 10**9)))
    volumes: list[list[_Document]] = [[]]
    left = room
    for document in _Setter(book).documents():
        if document.size > room:
            raise ValueError(f"a part of this chronicle does not fit in {size_limit:,} bytes")
        if document.size > left:
            volumes.append([])
            left = room
        volumes[-1].append(document)
        left -= document.size
    return [
        _volume(book, documents, part_label(number, len(volumes)))
        for number, documents in enumerate(volumes, start=1)
    ]


class _Setter:
    def __init__(self, book: Book) -> None:
        self._book = book
        self._macros = Macros(book, self._hide, folds=False)
        self._number = 1
        self._spoilers: list[Markup] = []

    def documents(self) -> Iterator[_Document]:
        for chapter in self._book.chapters:
            body, part = "", chapter
            for item in chapter.items:
                if len(body) > _DOCUMENT:
                    yield self._document(part, body)
                    body, part = "", chapter.continued()
                body += self._macros.item(item)
            yield self._document(part, body)

    def _hide(self, hidden: Markup) -> Markup:
        """A reader may override any colour, so a spoiler is a note that opens when touched."""
        self._spoilers.append(hidden)
        return Markup(_SPOILER).format(len(self._spoilers), self._number, captions.spoiler())

    def _document(self, chapter: Chapter, body: str) -> _Document:
        name, opening = f"text-{self._number}.xhtml", self._macros.opening(chapter)
        files = {name: _render("chapter.xhtml", title=chapter.title, body=Markup(opening + body))}
        if self._spoilers:
            spoilers = _render("spoilers.xhtml", spoilers=self._spoilers, back=name)
            files[f"spoilers-{self._number}.xhtml"] = spoilers
        self._number, self._spoilers = self._number + 1, []
        packed = {name: zlib.compress(content) for name, content in files.items()}
        return _Document(name, chapter, "<svg" in body, packed)


def _volume(book: Book, documents: list[_Document], part: str) -> bytes:
    identity = uuid.uuid5(uuid.NAMESPACE_OID, f"{book.title} {book.subtitle} {book.dates} {part}")
    facts = {"book": book, "documents": documents, "part": part, "identity": identity}
    written = io.BytesIO()
    with zipfile.ZipFile(written, "w") as archive:

        def add(name: str, content: bytes, packing: int = zipfile.ZIP_DEFLATED) -> None:
            archive.writestr(zipfile.ZipInfo(name), content, packing)

        add("mimetype", b"application/epub+zip", zipfile.ZIP_STORED)
        add("META-INF/container.xml", template_file("epub/container.xml"))
        for name in ("style.css", "cover.jpg"):
            add(name, template_file(f"epub/{name}"))
        for name in ("package.opf", "title.xhtml", "contents.xhtml", "colophon.xhtml"):
            add(name, _render(name, **facts))
        for document in documents:
            for name, packed in document.files.items():
                add(name, zlib.decompress(packed))
    return written.getvalue()


def _render(template: str, **values: object) -> bytes:
    return _NOT_XML.sub("", templates().get_template(f"epub/{template}").render(values)).encode()
