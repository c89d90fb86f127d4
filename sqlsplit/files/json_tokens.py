"""SQL that rewrites the tokens of JSON text, which DuckDB's parser would round or let through."""

from sqlsplit.files.quoting import literal

_STRING = r'"(?:[^"\\]|\\.)*"'


def in_quotes(json: str, token: str, example: str, prefix: str = "") -> str:
    """Makes a string of each match of `token` outside strings: `[1, "2"]` to `["1", "2"]`.

    A match swallows all that is before it. Were there none left, the search would start again
    inside a string, so an `example` of a token is put at the end, and then cut off.
    """
    pattern = literal(f'((?:{_STRING}|[^"])*?)({token})')
    replacement = literal(rf'\1"{prefix}\2"')
    replaced = f"regexp_replace({json} || ' {example}', {pattern}, {replacement}, 'g')"
    return f"left({replaced}, -{len(prefix + example) + 3})"


# The parser may not give these back as written: -0, 1e3, 4.10, 0.0000001 and any of 16 digits.
HAS_FRAGILE_NUMBER = (
    r"regexp_matches(json, '[:,\[]\s*(?:-0[^.]|-?(?:\d[\d.]*[eE]|\d+\.\d*0\D|0\.0000|[\d.]{16}))')"
)
# So in their objects, numbers pass through it as strings that start with this.
MARK = "sqlsplit-number-7f3a9c1e:"
MARKED = in_quotes("json", r"-?\d[-+.\deE]*", "0", MARK)
