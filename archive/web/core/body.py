"""The fields of a request, and the note target that they describe."""

from typing import Any, NoReturn

from flask import abort

from archive.engine.words import listed
from archive.records.model import Drawing
from archive.records.text.drawings import read_drawings
from archive.store import (
    KINDS,
    OnClause,
    OnDay,
    OnDesign,
    OnLines,
    OnPerson,
    OnRecord,
    OnStep,
    Target,
)
from archive.web.core.database import store
from archive.web.core.request_helpers import read_day


class Body:
    """A JSON object, or a form. A field that is null counts as left out."""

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

    def flag(self, name: str) -> bool:
        value = self._fields.get(name)
        return value if isinstance(value, bool) else self._refuse(name, "true or false")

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
            case OnDesign.kind:
                return OnDesign(self.text("design"))
            case OnPerson.kind:
                return OnPerson(self.text("person"))
            case OnDay.kind:
                return OnDay(read_day(self.text("date")))
            case OnLines.kind:
                first = self.number("first")
                last, quotation = self.number("last", first), self.text("quotation", "")
                return OnLines(read_day(self.text("date")), first, last, quotation)
        return abort(422, f"A target's kind is {listed(KINDS, 'or')}.")

    def _refuse(self, name: str, wanted: str) -> NoReturn:
        abort(422, f'"{name}" must be {wanted}' + ("." if name in self else ", and is missing."))
