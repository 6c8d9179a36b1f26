"""Reading a request to the API. Whatever is of the wrong kind is refused by name."""

import datetime as dt
import json
from collections.abc import Iterable
from typing import Any, NoReturn, TypedDict

from flask import abort, request

from archive.engine.words import listed, quoted, suggestion
from archive.records.model import Drawing
from archive.records.text.decoding import decode
from archive.records.text.drawings import read_drawings
from archive.store import KINDS, OnClause, OnLines, OnRecord, OnStep, Target
from archive.web.core.database import store
from archive.web.core.request_helpers import number

PAGE_SIZE = 50
LARGEST_PAGE = 200
_YES, _NO = ("true", "1", "yes"), ("false", "0", "no")


class Paging(TypedDict):
    page: int
    size: int


def paging() -> Paging:
    if (size := number("size", PAGE_SIZE, least=1)) > LARGEST_PAGE:
        abort(400, f"size may be {LARGEST_PAGE} at most.")
    return {"page": number("page", 1, least=1), "size": size}


def word(name: str) -> str:
    return request.args.get(name, "")


def choice(name: str, choices: Iterable[str]) -> str:
    """One of the choices, or empty if the parameter is left out."""
    known = tuple(choices)
    if (value := word(name)) not in ("", *known):
        abort(400, f"{name} cannot be {quoted(value)}. {suggestion(value, known)}")
    return value


def flag(name: str) -> bool:
    return choice(name, _YES + _NO) in _YES


def optional_number(name: str) -> int | None:
    return number(name) if name in request.args else None


def date(text: str) -> dt.date:
    try:
        return dt.date.fromisoformat(text)
    except ValueError:
        abort(400, f"A date is written like 1965-06-17, not {quoted(text)}.")


def text_body() -> str:
    return decode(request.get_data())


def json_body(*, optional: bool = False) -> "Body":
    text = text_body()
    if optional and not text.strip():
        return Body({})
    try:
        fields = json.loads(text)
    except json.JSONDecodeError as error:
        abort(400, f"The body is not JSON. {error.msg}: line {error.lineno}, column {error.colno}.")
    except (RecursionError, ValueError):
        abort(400, "The body's JSON is nested too deeply, or has a number that is too long.")
    if not isinstance(fields, dict):
        abort(400, "The body must be a JSON object, in braces.")
    return Body(fields)


class Body:
    """A JSON object. A field that is null counts as left out."""

    def __init__(self, fields: dict[str, Any]) -> None:
        self._fields = {name: value for name, value in fields.items() if value is not None}

    def __contains__(self, name: str) -> bool:
        return name in self._fields

    def text(self, name: str, default: str | None = None) -> str:
        value = self._fields.get(name, default)
        return value if isinstance(value, str) else self._refuse(name, "a string")

    def number(self, name: str, default: int | None = None) -> int:
        value = self._fields.get(name, default)
        return value if type(value) is int else self._refuse(name, "a whole number")

    def words(self, name: str) -> list[str]:
        """A list of strings, or one string with spaces between them."""
        value = self._fields.get(name)
        if isinstance(value, str):
            return value.split()
        if not isinstance(value, list) or not all(isinstance(each, str) for each in value):
            self._refuse(name, "a list of strings")
        return value

    def drawings(self) -> list[Drawing] | None:
        return read_drawings(" ".join(self.words("drawings"))) if "drawings" in self else None

    def step_id(self, record_id: str) -> str:
        """From `at`, a step's id, or else `step`, a number on the main line."""
        if "at" in self:
            return self.text("at")
        if "step" not in self:
            abort(422, 'Say where: "step" is a number on the main line, and "at" is a step\'s id.')
        return store().records.ply_at(record_id, self.number("step"))

    def has_target(self) -> bool:
        return any(name in self for name in ("target", "at", "step"))

    def target(self, record_id: str | None = None) -> Target:
        """What a note is to be on. `record_id` is the record that is meant if none is named."""
        given = self._fields.get("target")
        if given is None:
            if record_id is None or not self.has_target():
                abort(422, 'Say what the note is on, with "target" or, on a record, "step".')
            return OnStep(record_id, self.step_id(record_id))
        if isinstance(given, str):
            return Body(self._fields | {"kind": given})._described(record_id)
        if not isinstance(given, dict):
            self._refuse("target", 'an object with a "kind"')
        return Body(given)._described(record_id)

    def _described(self, record_id: str | None) -> Target:
        match self.text("kind"):
            case OnStep.kind:
                record = self.text("record", record_id)
                return OnStep(record, self.step_id(record))
            case OnRecord.kind:
                return OnRecord(self.text("record", record_id))
            case OnClause.kind:
                return OnClause(self.text("design"), self.text("clause"))
            case OnLines.kind:
                first = self.number("first")
                last, quotation = self.number("last", first), self.text("quotation", "")
                return OnLines(date(self.text("date")), first, last, quotation)
        return abort(422, f"A target's kind is {listed(KINDS, 'or')}.")

    def _refuse(self, name: str, wanted: str) -> NoReturn:
        abort(422, f'"{name}" must be {wanted}' + ("." if name in self else ", and is missing."))
