from collections.abc import Iterator
from contextlib import contextmanager


class UserError(Exception):
    """Something that the user can put right. Its message is shown as it is, on one line."""


@contextmanager
def trying_to(what: str) -> Iterator[None]:
    """If the system refuses, a UserError says "Could not", then `what`, and then why."""
    try:
        yield
    except OSError as error:
        raise UserError(f"Could not {what}: {error.strerror}.") from None
