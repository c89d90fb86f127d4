"""Redshift's SQL as DuckDB's, with every function, cast and comparison replaced."""

import re

from ..snowflake import rewriting
from ..snowflake.rewriting import CONSTANTS, LITERAL, is_name
from .functions import FUNCTIONS, GENERIC, require

# From "Reserved words".
RESERVED = """aes128 aes256 all allowoverwrite analyse analyze and any array as asc authorization
    az64 backup between binary blanksasnull both bytedict bzip2 case cast check collate column
    connect constraint create credentials cross current_date current_time current_timestamp
    current_user current_user_id default deferrable deflate defrag delta delta32k desc disable
    distinct do else emptyasnull enable encode encrypt encryption end except explicit false for
    foreign freeze from full globaldict256 globaldict64k grant group gzip having identity ignore
    ilike in initially inner intersect interval into is isnull join language leading left like limit
    localtime localtimestamp lun luns lzo lzop minus mostly16 mostly32 mostly8 natural new not
    notnull null nulls off offline offset oid old on only open or order outer overlaps parallel
    partition percent permissions pivot placing primary raw readratio recover references rejectlog
    resort respect restore right select session_user similar snapshot some sysdate system start
    table tag tdes text255 text32k then timestamp to top trailing true truncatecolumns union unique
    unnest unpivot user using verbose wallet when where with without""".split()
KEYWORDS = """all and as asc between by create desc else escape exclude from group in is join like
    limit not nulls on or order over partition select table then union view when where
    with""".split()
COMPARISONS = ["=", "<>", "!=", "<", ">", "<=", ">=", "in"]
# What ends the operand of a comparison.
LOOSER = [*KEYWORDS, ","]
OPERATORS = [*COMPARISONS, *"+-*,", "||"]


def folded(name):
    """Even in quotes, A to Z become lower case, and a name is cut at 127 bytes."""
    return name.encode().lower()[:127].decode(errors="ignore")


def identifier(token):
    if token.lower() in RESERVED or not is_name(token):
        raise SyntaxError(f"unexpected '{token}': it is reserved, or not a name")
    name = token[1:-1].replace('""', '"') if token.startswith('"') else token
    require(name.isprintable(), f"a name that is not printable: {name!r}")
    return '"' + folded(name).replace('"', '""') + '"'


def literal(token):
    def unescaped(match):
        require(match[0] in ("''", "\\\\"), f"the escape {match[0]} in a literal")
        return "''" if match[0] == "''" else "\\"

    return "'" + re.sub(r"(?s)''|\\.", unescaped, token[1:-1]) + "'"


def cast(value, kind, sizes, is_try):
    if kind in ("varchar", "text"):
        return f"rs__varchar({value}, {sizes[0] if sizes else 256})"
    if kind == "boolean":
        return f"rs__boolean({value})"
    kind = "bigint" if kind == "integer" else kind
    require(f"_{kind}" in FUNCTIONS, f"a cast to {kind}")
    target = f"{kind}({', '.join(sizes)})" if sizes else kind
    return f"rs__{kind}({', '.join([value, str(is_try), *sizes])})::{target}"


def compared(value):
    return f"rs__compared({value})"


class Brackets(str):
    """SQL in brackets, which remembers its parts in case IN comes before it."""

    def __new__(cls, parts):
        self = super().__new__(cls, f"({', '.join(parts)})")
        self.parts = parts
        return self


def with_comparisons(items):
    """Both sides of each comparison lose their trailing spaces."""
    for at in reversed([n for n, item in enumerate(items) if item in COMPARISONS]):
        left = at - (items[at - 1] == "not")
        start = max((n + 1 for n in range(left) if items[n] in LOOSER), default=0)
        end = next((n for n in range(at + 1, len(items)) if items[n] in LOOSER), len(items))
        if items[at + 1].isdigit():
            continue
        if items[at] == "in":
            right = f"({', '.join(map(compared, items[at + 1].parts))})"
        else:
            right = compared(" ".join(items[at + 1 : end]))
        items[start:end] = [compared(" ".join(items[start:left])), *items[left : at + 1], right]
    return items


def with_groups(items):
    """So does a column that GROUP BY names by its number."""
    if "group" in items:
        select = max(n for n in range(items.index("group")) if items[n] == "select")
        ends = [
            n for n in range(select, items.index("from", select) + 1) if items[n] in (",", "from")
        ]
        for key in items[items.index("group") + 2 :: 2]:
            if (
                key.isdigit()
                and items[items.index("group") + 2].isdigit()
                and int(key) <= len(ends)
            ):
                first, last = [select, *ends][int(key) - 1] + 1, ends[int(key) - 1] - 1
                items[first] = "rs__compared(" + items[first]
                items[last - 2 * (items[last - 1] == "as")] += ")"
    return items


class Rewriter(rewriting.Rewriter):
    """Only the reading of tokens is Snowflake's."""

    def until(self, *ends):
        items = []
        while self.peek() not in (*ends, ""):
            items.append(self.item(items))
        return " ".join(with_groups(with_comparisons(items)))

    def item(self, before):
        token, previous = self.tokens.pop(), before[-1] if before else ""
        word = token.lower()
        if token.startswith("'"):
            return literal(token)
        if token == "(":
            return Brackets(self.arguments() if previous == "in" else [self.enclosed(")")])
        if not is_name(token):
            require(token in OPERATORS or token[0].isdigit(), f"the operator {token}")
            return token
        if previous in ("as", "table", "view") and word not in ("select", "with"):
            return identifier(token)
        if word == "case":
            return f"case {self.enclosed('end')} end"
        if word == "exclude" and self.peek() == "(":
            require(before[-2:] == ["select", "*"], "EXCLUDE after more than a star")
            return word
        if word in CONSTANTS or (word in ("first", "last") and previous == "nulls"):
            return word
        if word in KEYWORDS and self.peek() not in (",", ")", ".", "as", ""):
            return word
        if self.accept("("):
            return self.call(word)
        name = identifier(token)
        while self.accept("."):
            name += "." + ("*" if self.accept("*") else identifier(self.tokens.pop()))
        clause = next((item for item in reversed(before) if item in ("select", "from", "by")), "")
        return self.unnested(name, before) if (clause, previous) == ("from", ",") else name

    def unnested(self, path, before):
        require(before[-3:-1] == ["as", path.split(".")[0]], "unnesting other than by an alias")
        self.expect("as")
        columns = f"e.v as {identifier(self.tokens.pop())}"
        if self.accept("at"):
            columns += f", e.i as {identifier(self.tokens.pop())}"
        return f"(select {columns} from (select unnest(rs__elements({path})) as e))"

    def call(self, name):
        if name in ("cast", "try_cast"):
            value, (kind, sizes) = self.enclosed("as"), self.type()
            if kind == "double":
                self.accept("precision")
            self.expect(")")
            return cast(value, kind, sizes, is_try=name == "try_cast")
        if name == "substring":
            text = self.until("from", ",")
            sizes = [self.enclosed(")")] if self.accept("from") else self.arguments()[1:]
            return f"rs_substring({', '.join([text, *sizes])})"
        arguments = self.arguments()
        if name == "nullif":
            value, other = arguments
            return f"if({compared(value)} = {compared(other)}, null, {value})"
        if name == "array" and not arguments:
            return "{'super': '[]'}"  # DuckDB cannot call a Python function with no arguments.
        if name.startswith("regexp_"):
            require(LITERAL.fullmatch(arguments[1]), "a pattern that is not a literal")
        if name in GENERIC:
            return f"{name}({', '.join(arguments)})"
        name = "_collate" if name == "collate" else name
        require(name in FUNCTIONS, f"the function {name}")
        return f"rs_{name}({', '.join(arguments)})"


def rewritten(sql):
    return Rewriter(sql).until()
