"""Working out one side of an equation, exactly."""

import operator
import re
from collections.abc import Callable
from fractions import Fraction

OPERATIONS: dict[str, Callable[[Fraction, Fraction], Fraction]] = {
    "+": operator.add,
    "-": operator.sub,
    "x": operator.mul,
    "/": operator.truediv,
}
# The loosest first.
PRECEDENCE = (("+", "-"), ("x", "/"))


class Malformed(ValueError):
    """The text breaks clause 3. The message says how."""


def value_of(side: str) -> Fraction:
    tokens = ["", *reversed(re.findall(r"[0-9]+|.", side))]
    value = _chain(tokens, 0)
    _expect(tokens, "")
    return value


def _chain(tokens: list[str], level: int) -> Fraction:
    if level == len(PRECEDENCE):
        return _operand(tokens)
    value = _chain(tokens, level + 1)
    while tokens[-1] in PRECEDENCE[level]:
        sign, other = tokens.pop(), _chain(tokens, level + 1)
        if sign == "/" and not other:
            raise Malformed("it divides by 0")
        value = OPERATIONS[sign](value, other)
    return value


def _operand(tokens: list[str]) -> Fraction:
    token = tokens.pop()
    if token.isdigit():
        return Fraction(int(token))
    if token != "(":
        raise Malformed("each operation must stand between two things")
    value = _chain(tokens, 0)
    _expect(tokens, ")")
    return value


def _expect(tokens: list[str], wanted: str) -> None:
    if (token := tokens.pop()) == wanted:
        return
    if token in ("", ")"):
        raise Malformed("its brackets do not pair up")
    raise Malformed("each operation must be written out, even before or after a bracket")
