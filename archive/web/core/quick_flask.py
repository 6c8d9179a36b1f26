"""Flask, less two costs that every page would pay dozens of times."""

from collections.abc import MutableMapping
from functools import cached_property
from typing import Any

from flask import Flask, has_request_context, request
from flask.templating import Environment


class _Templates(Environment):
    def make_globals(self, d: MutableMapping[str, Any] | None) -> MutableMapping[str, Any]:
        """Jinja's own is a chain of mappings, which is slow to copy at each import and include."""
        return {**self.globals, **(d or {})}


class QuickFlask(Flask):
    jinja_environment = _Templates

    @cached_property
    def _fixed_addresses(self) -> dict[tuple[str, ...], str]:
        return {}

    def url_for(self, /, endpoint: str, **values: Any) -> str:
        """The address of an asset, or of a page that takes no values, is built only once."""
        is_fixed = not endpoint.startswith(".") and values.keys() <= {"filename"}
        if not is_fixed or not has_request_context():
            return super().url_for(endpoint, **values)
        key = request.script_root, endpoint, *values.values()
        if key not in self._fixed_addresses:
            self._fixed_addresses[key] = super().url_for(endpoint, **values)
        return self._fixed_addresses[key]
