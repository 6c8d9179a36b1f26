"""Telling this site's addresses from others, when someone pastes one from the address bar."""

import re

from flask import request

from archive.web.settings import host_name, is_loopback, settings

_ORIGIN = re.compile(r"^([ \t]*)https?://([^/\s]+)(?=/(?![/\\])\S*[ \t\r]*$)", re.MULTILINE)


def is_own_path(address: str) -> bool:
    """`//host` and `/\\host` lead to other sites."""
    return bool(re.fullmatch(r"/(?![/\\])[!-~]*", address))


def with_paths(text: str) -> str:
    """Each of our addresses that is alone on a line loses its host, and so holds anywhere."""

    def shortened(found: re.Match[str]) -> str:
        name = host_name(found[2])
        is_ours = is_loopback(name) or settings().is_public_host(name)
        return found[1] if is_ours or name == host_name(request.host) else found[0]

    return _ORIGIN.sub(shortened, text)
