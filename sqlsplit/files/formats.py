"""The file formats, and the extensions that name them."""

from pathlib import PurePath

STANDARD_INPUT = "-"

OUTPUT_FORMATS = ("csv", "tsv", "parquet", "jsonl", "xlsx")
INPUT_FORMATS = (*OUTPUT_FORMATS, "duckdb")
TEXT_FORMATS = ("csv", "tsv", "jsonl")
FORMATS_WITH_HEADER = ("csv", "tsv", "xlsx")
OUTPUT_COMPRESSIONS = ("gzip", "zstd")

_COMPRESSIONS = {".gz": "gzip", ".zst": "zstd", ".bz2": "bzip2", ".xz": "xz", ".zip": "zip"}
_BY_EXTENSION = {
    ".csv": "csv",
    ".txt": "csv",
    ".tsv": "tsv",
    ".tab": "tsv",
    ".parquet": "parquet",
    ".pq": "parquet",
    ".jsonl": "jsonl",
    ".ndjson": "jsonl",
    ".xlsx": "xlsx",
}
# Writing under these names would give a file that is not what its name says.
_BY_INPUT_EXTENSION = _BY_EXTENSION | {
    ".json": "jsonl",
    **dict.fromkeys([".vcf", ".gtf", ".gff", ".gff3"], "tsv"),
    ".xlsm": "xlsx",
    ".xlsb": "xlsx",
    ".xls": "xlsx",
    ".ods": "xlsx",
    ".duckdb": "duckdb",
    ".ddb": "duckdb",
    ".db": "duckdb",
}


def input_format(path: str) -> str | None:
    return _BY_INPUT_EXTENSION.get(_extension(path))


def output_format(path: str) -> str | None:
    return _BY_EXTENSION.get(_extension(path))


def compression(path: str) -> str | None:
    return _COMPRESSIONS.get(PurePath(path.lower()).suffix)


def _extension(path: str) -> str:
    name = PurePath(path.lower())
    return PurePath(name.stem).suffix if compression(path) else name.suffix
