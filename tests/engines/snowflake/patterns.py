"""Snowflake's regular expressions: RE2 in POSIX mode, with \\d, \\s, \\w and \\b."""

import re
from functools import cache
from itertools import islice

from .errors import RefusedError, modelled


@cache
def compiled(pattern, parameters="", longest=False):
    import re2  # Tests that need no emulator import this package too.

    if set(parameters) - set("cimes"):
        raise RefusedError(f"Invalid parameter value: {parameters}")
    options = re2.Options()
    options.posix_syntax = options.perl_classes = options.word_boundary = True
    options.log_errors = False
    options.longest_match = longest
    options.one_line = "m" not in parameters
    options.dot_nl = "s" in parameters
    options.case_sensitive = parameters.rfind("i") <= parameters.rfind("c")
    try:
        return re2.compile(pattern, options)
    except re2.error as error:
        raise RefusedError(f"Invalid regular expression: {pattern!r}, {error}") from None


def spans(regex, data, at):
    """Where each match and its groups lie. A group that took no part starts at -1."""
    groups = range(regex.groups + 1)
    while at <= len(data) and (match := regex.search(data, at)):
        yield [match.span(n) for n in groups]
        start, at = match.span()
        if start == at:
            at += 1
            while at < len(data) and data[at] & 0xC0 == 0x80:
                at += 1


def matches(data, pattern, position, parameters, most=None):
    """No record says if the first alternative wins or the longest, so both must agree."""
    modelled(pattern, "an empty pattern")
    modelled(position >= 1, "a position below 1")
    at = 0
    if position > 1:
        modelled(not re.search(r"(?<![\[\\])\^|\\[bB]", pattern), "an anchor with a position")
        at = len(data.decode().ljust(position)[: position - 1].encode())
    first, *longest = (
        list(islice(spans(compiled(pattern.encode(), parameters, longest), data, at), most))
        for longest in [False, True][: 1 + ("|" in pattern or "?" in pattern)]
    )
    modelled(longest in ([], [first]), f"whether {pattern!r} takes the first match or the longest")
    return first


def group_span(match, group):
    modelled(match[group][0] >= 0, "a group that took no part in the match")
    return match[group]


def chosen(data, pattern, position, occurrence, parameters, group, most=None):
    modelled(occurrence >= 1, "an occurrence below 1")
    groups = compiled(pattern.encode(), parameters).groups
    if group is None:
        group = min(groups, 1) if "e" in parameters else 0
    if group > groups:
        return None
    found = matches(data, pattern, position, parameters, most)
    return [group_span(match, group) for match in found[occurrence - 1 :]]


def like(s, t, u=""):
    return bool(compiled(t.encode(), u).fullmatch(s.encode()))


def count(s, t, i=1, u=""):
    return len(matches(s.encode(), t, i, u))


def substr_all(s, t, i=1, n=1, u="", i_group=None):
    data = s.encode()
    found = chosen(data, t, i, n, u, i_group) if t else None
    return found and [data[start:end].decode() for start, end in found]


def substr(s, t, i=1, n=1, u="", i_group=None):
    data = s.encode()
    found = chosen(data, t, i, n, u, i_group, most=n)
    return data[slice(*found[0])].decode() if found else None


def instr(s, t, i=1, n=1, i_end=0, u="", i_group=None):
    data = s.encode()
    found = chosen(data, t, i, n, u, i_group, most=n)
    modelled(found is not None and i_end in (0, 1), "regexp_instr of no such group or option")
    return len(data[: found[0][i_end]].decode()) + 1 if found else 0


def replace(s, t, u="", i=1, n=0, s_parameters=""):
    data, parts = s.encode(), re.split(rb"(?s)\\(.?)", u.encode())

    def escape(match, name):
        if name == b"\\":
            return name
        modelled(name.isdigit() and int(name) < len(match), f"the replacement {u!r}")
        return data[slice(*group_span(match, int(name)))]

    found, result, done = matches(data, t, i, s_parameters), [], None
    for match in found[n - 1 : n] if n else found:
        start, end = match[0]
        new = b"".join(escape(match, part) if k % 2 else part for k, part in enumerate(parts))
        modelled(not (new and end == done), "replacing an empty match just after another match")
        result += [data[done or 0 : start], new]
        done = end
    return b"".join([*result, data[done or 0 :]]).decode()
