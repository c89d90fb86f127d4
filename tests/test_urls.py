"""The parts of a URL, against urlsplit."""

import itertools
from urllib.parse import urlsplit

import pytest

import sqlsplit

from .judges import URL_PARTS, url_parts
from .worlds import World

FRAGMENTS = [*"::://///@[]?#=.+-aB1É \t\n\xa0%", "//", "://", "http://", "HTTPS:", ":80", "]:"]
WELL_FORMED = [
    "".join(parts)
    for parts in itertools.product(
        ["https://", "Git+SSH://u:p@x@", "//"],
        ["Shop.Example", "10.0.0.1:8443", "[2001:DB8::1]", "[::1]:80"],
        ["", "/A%20b/c:d@e;f"],
        ["", "?x=1&y=/?", "#top?a#b", "?q#"],
    )
]
ODD = [
    *[None, "", " ", "shop.example/sale", "localhost:8080/x", "localhost:8080", "h:80?a=1", "h:"],
    *["tel:123456", "tel:12345", "h:80x", "mailto:A@b.example", "file:///etc/x", "a=1&b=/c?d#e"],
    *["/p", "./p", "../p:q", "?a=1", "#a", " \t\xa0http://h/p ", "http://h:/", "http://h:٨/"],
    *["http://h:080", "http://[::1", "http://[::1]x", "http://ÉK\u212a/", "1a://h", "://h", "u@h"],
    *["//İSTANBUL.ΟΔΟΣ", "h:80\n", "x\nhttp://h/p", "dbfs:/mnt/a=1", "[::1]:80/p", "http://a=b/"],
]


def test_the_judge_is_urlsplit_on_well_formed_urls():
    for url in WELL_FORMED:
        parsed = urlsplit(url)
        port = parsed.port and str(parsed.port)
        parts = [parsed.scheme, parsed.hostname, port, *parsed[2:]]
        assert url_parts(url) == [part or None for part in parts]


def urls(rng, fragments):
    made = ["".join(rng.choices(fragments, k=rng.randint(1, 9))) for _ in range(200)]
    return [*ODD, *WELL_FORMED, *made]


@pytest.fixture(scope="module")
def world(engine):
    return World(engine, "urls", FRAGMENTS, urls, url_parts)


def test_all_parts(world):
    world.check(sqlsplit.split_url(world.table, "s", keep=["id"]), lambda n: [world.cells[n]])


def test_some_parts(world):
    for _ in world.draws:
        places = world.rng.sample(range(len(URL_PARTS)), world.rng.randint(1, 3))
        parts = {f"c{at}": URL_PARTS[at] for at in places}
        split = sqlsplit.split_url(world.table, "s", parts=parts, keep=["id"])
        world.check(split, lambda n, places=places: [[world.cells[n][at] for at in places]])


def test_single_parts(world):
    parts = [sqlsplit.url_part("s", part, dialect=world.engine.dialect) for part in URL_PARTS]
    world.check_expressions(parts, lambda n: world.cells[n])
