"""Options: the versions and readings of a game's rules, as a record's `Rules` tag names them."""

import re
from collections.abc import Callable, Mapping, Sequence
from dataclasses import dataclass, field
from itertools import product
from random import Random

from archive.engine.errors import BadOption
from archive.engine.scene import Sketch
from archive.engine.words import quoted, suggestion


@dataclass(frozen=True)
class Option:
    """One setting: a few `choices`, each with its description, or free text that `read` checks."""

    name: str
    label: str
    clause: str
    default: str
    choices: Mapping[str, str] = field(default_factory=dict)
    read: Callable[[str], str] | None = None
    # The earlier options' values without which this one means nothing.
    only_with: Mapping[str, str] = field(default_factory=dict)
    # Given to a record that names its players but leaves this option out.
    warning: str = ""
    # Makes a value at random, such as a new board.
    random: Callable[[Random], str] | None = None
    # Lets a value be drawn by clicking.
    sketch: Sketch | None = None

    def accept(self, value: str) -> str:
        """The canonical form of a value, or BadOption."""
        if self.read:
            return self.read(value)
        if value not in self.choices:
            raise BadOption(
                f"{self.name} cannot be {quoted(value)}. {suggestion(value, self.choices)}"
            )
        return value

    def applies(self, values: Mapping[str, str]) -> bool:
        return all(values.get(name) == value for name, value in self.only_with.items())


def whole_number(name: str, least: int, most: int) -> Callable[[str], str]:
    """A reader for an option that is a number."""

    def read(value: str) -> str:
        if not re.fullmatch(r"[0-9]{1,9}", value) or not least <= int(value) <= most:
            raise BadOption(f"{name} is a number from {least} to {most}, not {quoted(value)}.")
        return str(int(value))

    return read


def resolve(offers: Sequence[Option], given: Mapping[str, str]) -> dict[str, str]:
    """Every option that applies, with defaults for those not given."""
    names = [option.name for option in offers]
    for name in given:
        if name not in names:
            advice = suggestion(name, names) if names else "This game has none."
            raise BadOption(f"There is no option {quoted(name)}. {advice}")
    values: dict[str, str] = {}
    for option in offers:
        value = option.accept(given.get(option.name, option.default))
        if option.applies(values):
            values[option.name] = value
        elif value != option.default:
            raise BadOption(f"{option.name} applies only with {write_options(option.only_with)}.")
    return values


def variants(offers: Sequence[Option]) -> list[dict[str, str]]:
    """Each distinct combination of the options that have choices, the default first."""
    chosen = [option for option in offers if option.choices]
    found: list[dict[str, str]] = []
    for combination in product(*(option.choices for option in chosen)):
        values: dict[str, str] = {}
        for option, value in zip(chosen, combination, strict=True):
            if option.applies(values):
                values[option.name] = value
        if values not in found:
            found.append(values)
    return found


def read_options(text: str) -> dict[str, str]:
    """`version=1965-08-11 target=5` as a mapping, whatever its case and spacing."""
    tidy = re.sub(r" ?([=,]) ?", r"\1", " ".join(text.lower().split()))
    tidy = re.sub(r"[‐-―−]", "-", tidy)
    values: dict[str, str] = {}
    for word in filter(None, re.split(r"[ ;]|,(?=\w+=)", tidy)):
        name, equals, value = word.partition("=")
        if not equals:
            raise BadOption(f"An option is written name=value, unlike {quoted(word)}.")
        if values.setdefault(name, value) != value:
            raise BadOption(f"The option {quoted(name)} is given twice, with different values.")
    return values


def write_options(values: Mapping[str, str]) -> str:
    return " ".join(f"{name}={value}" for name, value in values.items())
