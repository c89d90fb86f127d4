"""Snowflake's SQL as DuckDB's, with every function and cast replaced by the emulator's own."""

import re

from .errors import RefusedError, modelled
from .functions import ALIASES, FUNCTIONS, GENERIC
from .values import VARIANT

# From "Reserved & limited keywords", less the words that only SHOW refuses.
RESERVED = """all alter and any as between by case cast check column connect constraint create cross
    current current_date current_time current_timestamp current_user delete distinct drop else
    exists false following for from full grant group having ilike in increment inner insert
    intersect into is join lateral left like localtime localtimestamp minus natural not null of on
    or order qualify regexp revoke right rlike row rows sample select set some start table
    tablesample then to trigger true try_cast union unique update using values when whenever where
    window with""".split()
CONSTANTS = ["null", "true", "false"]
SAME_IN_BOTH = """all and as asc between by create cross desc distinct else escape except exists
    from group having in inner intersect is join lateral left like limit not nulls on or order
    partition qualify select table then union using values view when where with""".split()
LITERAL = re.compile(r"'(?:[^']|'')*'")
INTEGERS = ["bigint", "int", "integer", "number", "decimal", "numeric"]
CONVERSION = re.compile("(try_)?to_(number|decimal|double|boolean|date)")

TOKEN = re.compile(
    r"""(?:--|//)[^\n]*|/\*.*?\*/|'(?:[^'\\]|\\.|'')*'|"(?:[^"]|"")*"|[A-Za-z_][\w$]*
    |\d+(?:\.\d+)?(?:[eE][-+]?\d+)?|::|->|=>|<>|!=|<=|>=|\|\||\S""",
    re.VERBOSE | re.DOTALL | re.ASCII,
)
ESCAPE = re.compile(r"''|\\(?:x([0-9a-fA-F]{2})|u([0-9a-fA-F]{4})|(.))", re.DOTALL)
CONTROLS = {"n": "\n", "r": "\r", "t": "\t", "f": "\f", "b": "\b", "0": "\0"}


def unescaped(match):
    if match[0] == "''":
        return "'"
    return CONTROLS.get(match[3], match[3]) if match[3] else chr(int(match[1] or match[2], 16))


def case_sensitive(name):
    """DuckDB ignores case in names, so lower-case letters get a marker."""
    return re.sub("[a-z^]", r"^\g<0>", name)


def original_name(name):
    return re.sub(r"\^(.)", r"\1", name)


def is_name(token):
    return bool(re.match('[A-Za-z_"]', token))


def identifier(token):
    if token.lower() in RESERVED or not is_name(token):
        raise RefusedError(f"unexpected '{token}': it is reserved, or not a name")
    return case_sensitive(token) if token.startswith('"') else f'"{token.upper()}"'


def cast(value, kind, arguments=(), is_try=False):
    prefix = "sf__try_" if is_try else "sf__"
    if kind in INTEGERS and not is_try and re.fullmatch("'X+'", ",".join(arguments)):
        return f"sf__hexadecimal({value}, {len(arguments[0]) - 2})"
    if kind in INTEGERS:
        modelled(all(map(str.isdigit, arguments)), "a number's format")
        precision, scale = [*arguments, *["38", "0"][len(arguments) :]]
        target = "hugeint" if scale == "0" else f"decimal({precision}, {scale})"
        return f"{prefix}number({value}, {precision}, {scale})::{target}"
    if kind in ("double", "float", "real"):
        return f"{prefix}double({value})::double"
    if kind in ("boolean", "date"):
        return f"{prefix}{kind}({', '.join([value, *arguments])})"
    if kind in ("varchar", "string", "text"):
        modelled(not arguments, "a cast to text of a given length")
        # A cast takes the collation away.
        return f'({"sf__try_" if is_try else "sf_to_"}varchar({value}) collate "binary")'
    modelled(kind in ("variant", "array", "object", "map", "binary") and not is_try, f"this {kind}")
    if arguments and kind != "binary":
        name = kind if kind == "map" else f"structured_{kind}"
        return f"sf__{name}({value}, '{arguments[-1]}')"
    return f"sf_to_{kind}({value})"


def constructed(function, arguments):
    """DuckDB cannot call a Python function with no arguments."""
    if arguments:
        return f"sf_{function}({', '.join(arguments)})"
    return "{'as_array': '[]'}" if "array" in function else """{'as_object': '{"object":[]}'}"""


def element(container, key):
    """An index that is written out is checked as the query compiles."""
    if re.fullmatch(r"(- )?\d+", key) and not 0 <= int(key.replace(" ", "")) < 2**31:
        raise RefusedError(f"Invalid extraction path '{key}': expecting a non-negative integer")
    return f"sf_get({container}, {key})"


def concatenated(operands):
    if all(map(LITERAL.fullmatch, operands)):
        return "'" + "".join(operand[1:-1] for operand in operands) + "'"
    return f"sf_concat({', '.join(operands)})"


def collated(value, collation):
    modelled(collation in ("''", "'en-ci'"), f"the collation {collation}")
    in_duckdb = '"binary"' if collation == "''" else "nocase.noaccent"
    return f"(sf__collate({value}, {collation}) collate {in_duckdb})"


class Rewriter:
    def __init__(self, sql):
        tokens = [token for token in TOKEN.findall(sql) if not token.startswith(("--", "//", "/*"))]
        self.tokens = ["", *reversed(tokens)]
        self.has_ctes = "with" in map(str.lower, tokens)
        self.in_lambda = None  # The SQL that reads each of its arguments, by name.

    def peek(self):
        return self.tokens[-1].lower()

    def accept(self, token):
        return self.peek() == token and bool(self.tokens.pop())

    def expect(self, token):
        if not self.accept(token):
            raise SyntaxError(f"expected {token}, not '{self.peek()}'")

    def until(self, *ends):
        items = [""]
        while self.peek() not in (*ends, ""):
            operands = [self.with_suffixes(self.item(items))]
            while self.accept("||"):
                operands.append(self.with_suffixes(self.item(["||"])))
            if len(operands) > 1:
                modelled(not {items[-1], self.peek()} & set("+-*/%"), "arithmetic beside ||")
                items.append(concatenated(operands))
            else:
                items.append(f"sf__divisor({operands[0]})" if items[-1] == "/" else operands[0])
        return " ".join(items[1:])

    def enclosed(self, end):
        inside = self.until(end)
        self.expect(end)
        return inside

    def arguments(self, end=")"):
        found = [] if self.peek() == end else [self.until(",", end)]
        while self.accept(","):
            found.append(self.until(",", end))
        self.expect(end)
        return found

    def type(self):
        """Its name, and the first word of each thing in its brackets."""
        name, inside = self.tokens.pop().lower(), []
        if self.accept("("):
            while not inside or self.accept(","):
                inside.append(self.type()[0])
                while self.peek() not in (",", ")"):
                    self.type()
            self.expect(")")
        return name, inside

    def item(self, before):
        token = self.tokens.pop()
        word = token.lower()
        if token.startswith("'"):
            return "'" + ESCAPE.sub(unescaped, token[1:-1]).replace("'", "''") + "'"
        if token == "(":
            return f"({self.enclosed(')')})"
        if token == "[":
            return constructed("array_construct", self.arguments("]"))
        if word == "x" and self.peek().startswith("'"):
            return f"sf_to_binary({self.tokens.pop()})"
        if not is_name(token):
            return token
        if before[-1] in ("as", "table", "view") and word not in ("select", "with"):
            return identifier(token)
        if word == "case":
            return f"case {self.enclosed('end')} end"
        after_star = before[-1].endswith("*") or before[-2:-1] == ["exclude"]
        if word in ("exclude", "replace") and after_star:
            return word
        if word in CONSTANTS or (word in ("first", "last") and before[-1] == "nulls"):
            return word
        if (word == "left" or word not in SAME_IN_BOTH) and self.accept("("):
            return self.call(word)
        stands_as_name = word in RESERVED and self.peek() in (",", ")", ".", "::", "as", "")
        return word if word in SAME_IN_BOTH and not stands_as_name else self.column(token)

    def column(self, token):
        name = identifier(token)
        if self.in_lambda:
            if name in self.in_lambda:
                return self.in_lambda[name]
            # The docs bar "CTE expressions" from a lambda, and do not say what they are.
            modelled(not self.has_ctes, f"the column {token} in a lambda, in a query with CTEs")
        while self.accept("."):
            name += "." + ("*" if self.accept("*") else identifier(self.tokens.pop()))
        return name

    def with_suffixes(self, value):
        in_path = False
        while value not in SAME_IN_BOTH and re.search(r"""[\w)}'"]$""", value):
            if self.accept("::"):
                value = cast(value, *self.type())
            elif self.accept(":") or (in_path and self.accept(".")):
                key = self.tokens.pop().strip('"').replace("'", "''")
                value, in_path = f"sf_get({value}, '{key}')", True
            elif self.accept("["):
                value, in_path = element(value, self.enclosed("]")), True
            elif self.accept("collate"):
                value = collated(value, self.tokens.pop())
            elif self.accept("over"):
                self.expect("(")
                value += f" over ({self.enclosed(')')})"
            else:
                break
        return value

    def call(self, name):
        if name in ("cast", "try_cast"):
            value = cast(self.enclosed("as"), *self.type(), is_try=name == "try_cast")
            self.expect(")")
            return value
        if name in ("transform", "filter", "reduce"):
            return self.with_lambda(name)
        if name == "flatten":
            return self.flatten()
        arguments = self.arguments()
        name = ALIASES.get(name, name)
        if "_construct" in name and name in FUNCTIONS:
            return constructed(name, arguments)
        if name == "get":
            return element(*arguments)
        if name == "coalesce" and len(arguments) < 2:
            raise RefusedError("not enough arguments for function COALESCE")
        if name == "collate":
            return collated(*arguments)
        if conversion := CONVERSION.fullmatch(name):
            return cast(arguments[0], conversion[2], arguments[1:], is_try=bool(conversion[1]))
        if name in GENERIC:
            return GENERIC[name].format(", ".join(arguments))
        modelled(name in FUNCTIONS, f"the function {name}")
        return f"sf_{name}({', '.join(arguments)})"

    def flatten(self):
        given = {"outer": "false", "mode": "'both'"}
        while "input" not in given or self.accept(","):
            name = self.tokens.pop().lower()
            modelled(name in ("input", "outer", "mode") and self.accept("=>"), f"FLATTEN's {name}")
            given[name] = self.until(",", ")")
        self.expect(")")
        return "sf_flatten({input}, {outer}, {mode})".format(**given)

    def lambda_body(self, sources):
        """`sources` holds the SQL that gives each argument its value."""
        modelled(not self.in_lambda, "a lambda inside a lambda")
        bracketed, arguments = self.accept("("), []
        while not arguments or (bracketed and self.accept(",")):
            name = identifier(self.tokens.pop())
            arguments.append((name, None if self.peek() in ("->", ",", ")") else self.type()))
        if bracketed:
            self.expect(")")
        self.expect("->")
        if len(arguments) != len(sources):
            raise RefusedError(f"the lambda must take {len(sources)} argument(s)")
        self.in_lambda = {
            name: cast(source, *kind) if kind else source
            for (name, kind), source in zip(arguments, sources, strict=True)
        }
        body, self.in_lambda = self.enclosed(")"), None
        return body

    def with_lambda(self, function):
        elements = f"sf__elements({self.enclosed(',')})"
        if function == "reduce":
            return self.reduced(elements, self.enclosed(","))
        body = self.lambda_body(["(sf_element)"])
        if function == "transform":
            body = f"sf_to_variant({body})"
        return f"sf__array(list_{function}({elements}, lambda sf_element: {body}))"

    def reduced(self, elements, start):
        """DuckDB wants one type for the total and the elements, so each is a pair of both."""
        body = self.lambda_body(["(sf_left.total)", "(sf_right.element)"])
        pair = "{{'total': {}, 'element': {}}}".format
        pairs = f"list_transform({elements}, lambda sf_element: {pair(start, 'sf_element')})"
        step = f"lambda sf_left, sf_right: {pair(body, 'sf_right.element')}"
        return f"(list_reduce({pairs}, {step}, {pair(start, f'null::{VARIANT}')}).total)"


def rewritten(sql):
    return Rewriter(sql).until()
