"""The two ways in which the emulator gives no answer."""


class RefusedError(ValueError):
    """Snowflake raises too, by a recorded answer or by its documentation."""


class NotModelledError(Exception):
    """The emulator does not know what Snowflake would do."""


def modelled(condition, what):
    if not condition:
        raise NotModelledError(f"not modelled: {what}")
    return True
