"""Seeded, made-up tables, kept as Parquet files."""

import json
import random
import string
from pathlib import Path
from urllib.parse import quote, quote_plus

import pyarrow as pa
import pyarrow.parquet as pq

WORDS = """red green blue sale new gift bulk express fragile return premium organic outlet limited
    digital refurbished""".split()
UTM_KEYS = ["utm_source", "utm_medium", "utm_campaign", "utm_term", "utm_content"]
OBJECT_KEYS = ["tier", "colour", "seats", "country", "price"]
DISTINCT_ROWS = 300_000  # A longer table repeats these.


def words(rng, choices=WORDS):
    return rng.choices(choices, k=rng.randint(1, 8))


def cell(rng, pieces, delimiter=";"):
    return None if rng.random() < 0.03 else delimiter.join(pieces)


def pairs(rng, separator):
    return [f"{key}{separator}{rng.randint(1, 99)}" for key in rng.sample(WORDS, rng.randint(1, 8))]


def elements(rng):
    """Some hold a space or a comma."""
    return words(rng, [*WORDS * 3, "dark blue", "oak, red"])


def postgres_list(rng):
    return "{" + ",".join(f'"{e}"' if " " in e else e for e in elements(rng)) + "}"


def url(rng):
    """A page address with 0 to 7 of 10 parameters, as a campaign link has them."""
    word = rng.choice
    values = {
        "utm_source": lambda: word(["google", "newsletter", "facebook", "partner_site"]),
        "utm_medium": lambda: word(["cpc", "email", "paid_social", "referral"]),
        "utm_campaign": lambda: f"{word(WORDS)}_{word(WORDS)}_{rng.randint(2020, 2027)}",
        "utm_term": lambda: quote_plus(f"{word(WORDS + ['café'])} {word(WORDS)}"),
        "utm_content": lambda: f"banner_{word(WORDS)}",
        "gclid": lambda: "".join(rng.choices(string.ascii_letters + string.digits, k=40)),
        "id": lambda: str(rng.randint(1, 10**6)),
        "page": lambda: str(rng.randint(1, 40)),
        "ref": lambda: word(WORDS),
        "lang": lambda: word(["en", "fr", "de"]),
    }
    query = "&".join(
        f"{key}={values[key]()}" for key in rng.sample(list(values), rng.randint(0, 7))
    )
    page = f"https://shop.example.com/products/{word(WORDS)}/{word(WORDS)}-{rng.randint(1, 99999)}"
    return page + "?" * bool(query) + query + "#reviews" * (rng.random() < 0.05)


def properties(rng):
    """An object with 4 to 8 of 8 keys. One in five has a decimal."""
    values = {
        "tier": rng.choice(["free", "team", "business"]),
        "colour": rng.choice(WORDS),
        "seats": rng.randint(1, 500),
        "country": rng.choice(["fr", "de", "us", "jp"]),
        "price": rng.randint(1, 999) + rng.choice([0.25, 0.5, 0.75, *[0] * 8]),
        "trial": rng.random() < 0.5,
        "note": " ".join(rng.choices(WORDS, k=3)),
        "screen": {"width": rng.randint(320, 2560)},
    }
    return {key: values[key] for key in rng.sample(list(values), rng.randint(4, 8))}


def order_lines(rng):
    return [
        {"sku": f"{word.upper()}-{rng.randint(1, 999)}", "qty": rng.randint(1, 9), "name": word}
        for word in rng.sample(WORDS, rng.randint(1, 4))
    ]


COLUMNS = {
    "tags": lambda rng: cell(rng, words(rng)),
    "quoted": lambda rng: cell(rng, [f'"{w};x"' if rng.random() < 0.02 else w for w in words(rng)]),
    "amounts": lambda rng: ";".join(str(rng.randint(1, 999)) for _ in words(rng)),
    "attrs": lambda rng: cell(rng, pairs(rng, "=")),
    "padded_attrs": lambda rng: cell(rng, pairs(rng, "= "), "; "),
    "url": url,
    "term": lambda rng: quote(" ".join(rng.choices([*WORDS, "café", "r&d"], k=rng.randint(1, 3)))),
    "as_json": lambda rng: json.dumps(elements(rng)),
    "as_python": lambda rng: repr(elements(rng)),
    "as_postgres": postgres_list,
    "props": lambda rng: json.dumps(properties(rng)),
    "python_props": lambda rng: repr(properties(rng)),
    "items": lambda rng: json.dumps(order_lines(rng)),
}


def table_file(folder: Path, column: str, size: int) -> Path:
    """A table of `id` and one of COLUMNS."""
    path = folder / f"{column}-{size}.parquet"
    if not path.exists():
        if size > DISTINCT_ROWS:
            distinct = pq.read_table(table_file(folder, column, DISTINCT_ROWS))[column]
            cells = pa.chunked_array(distinct.chunks * (size // DISTINCT_ROWS + 1))[:size]
        else:
            rng = random.Random(column)
            cells = [COLUMNS[column](rng) for _ in range(size)]
        pq.write_table(pa.table({"id": pa.array(range(size)), column: cells}), path)
    return path
