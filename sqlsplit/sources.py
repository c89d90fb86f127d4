"""Checks a source that is SQL text, and finds the columns that it projects."""

import sqlglot
from sqlglot import TokenType, exp
from sqlglot.errors import ErrorLevel, ParseError, SqlglotError

from sqlsplit.errors import SplitError

_QUERY_STARTS = {
    TokenType.SELECT,
    TokenType.WITH,
    TokenType.FROM,
    TokenType.VALUES,
    TokenType.L_PAREN,
    TokenType.PIVOT,
    TokenType.UNPIVOT,
}


def parse_source(text: str, dialect: str, read: str | None) -> tuple[str, list[str] | None]:
    """The text to embed, and its column names (exact ones in double quotes) if it names all."""
    try:
        return _parsed(text, dialect, read or dialect)
    except SqlglotError as error:
        details = error.errors if isinstance(error, ParseError) else []
        reason = f"near {details[0]['highlight']!r}" if details else str(error).splitlines()[0]
        raise _refusal(text, f"It does not read as {read or dialect} ({reason}).") from error


def _refusal(text: str, reason: str) -> SplitError:
    return SplitError(f"source must be a table name or one SELECT; got {text!r}. {reason}")


def _parsed(text: str, dialect: str, read: str) -> tuple[str, list[str] | None]:
    tokens = sqlglot.tokenize(text, read)
    while tokens and tokens[-1].token_type == TokenType.SEMICOLON:
        text = text[: tokens.pop().start]
    if not tokens:
        raise _refusal(text, "It is empty.")
    if any(token.token_type == TokenType.SEMICOLON for token in tokens):
        raise _refusal(text, "It holds more than one statement.")

    if tokens[0].token_type not in _QUERY_STARTS:
        table = sqlglot.parse_one(text, read, into=exp.Table)
        written = text[tokens[0].start : tokens[-1].end + 1]
        return (written if read == dialect else table.sql(dialect, comments=False)), None
    # sqlglot knows only some pipe operators, and some of json_table. The engine will judge.
    if read == dialect and any(token.token_type == TokenType.PIPE_GT for token in tokens):
        return text, None
    try:
        query = sqlglot.parse_one(text, read)
    except ParseError:
        if read == dialect and "json_table" in text.lower():
            return text, None
        raise
    if query.find(exp.DML, exp.DDL, exp.Drop, exp.Into, exp.Command):
        raise _refusal(text, "It would change the database.")
    if read != dialect:
        text = query.sql(dialect, unsupported_level=ErrorLevel.RAISE)
    return text, _projected(query)


def _projected(query: exp.Expr) -> list[str] | None:
    if not isinstance(query, exp.Query) or query.find(exp.Columns, exp.Pivot):
        return None
    if any(union.args.get("by_name") for union in query.find_all(exp.SetOperation)):
        return None
    names = []
    for selected in query.selects:
        name = selected.args.get("alias") if isinstance(selected, exp.Alias) else selected.this
        if not isinstance(selected, exp.Alias | exp.Column) or not isinstance(name, exp.Identifier):
            return None
        names.append('"' + name.name.replace('"', '""') + '"' if name.quoted else name.name)
    return names or None
