"""What each dialect refuses to compile. Tests draw around these, and check that each is refused."""

# dialect: option names, as "escape", and single choices, as "syntax=python".
REFUSED = {
    "redshift": [
        *["quote", "escape", "distinct", "decode=form", "decode=percent"],
        *["syntax=array", "syntax=json", "syntax=python", "syntax=postgres", "syntax=object"],
    ],
}


def refuses(dialect, options):
    used = {text for name, value in options.items() for text in (name, f"{name}={value}")}
    return bool(used & set(REFUSED.get(dialect, ())))
