"""Building a step key by key, where the steps are too many to choose from a list."""

from typing import NamedTuple


class Key(NamedTuple):
    # What it adds to the step.
    text: str
    # What its button says.
    label: str
    # The spot on the board that does the same when it is clicked, if there is one.
    spot: str = ""
    # How often it may be pressed in one step; None for any number of times.
    times: int | None = 1


class Keypad(NamedTuple):
    """The step is `prefix`, then the pressed keys' texts with `joint` between them.

    It is then read and checked like a typed one, so a keypad knows no rules.
    """

    keys: tuple[Key, ...]
    prefix: str = ""
    joint: str = ""
    # How many presses complete the step; None if the player says when it is done.
    length: int | None = None
    # Whole steps that the keys cannot make, such as `pass`.
    others: tuple[str, ...] = ()
