"""Who may write, and who may read the diary's own text."""

import hmac
import threading
import time
from dataclasses import dataclass, field

from flask import current_app, g, request, session
from werkzeug.exceptions import TooManyRequests

from archive.web.settings import settings

PROXY_HEADERS = ("Forwarded", "X-Forwarded-For", "X-Forwarded-Host", "X-Real-IP")
FREE_GUESSES = 3
LONGEST_WAIT = 60


def is_public() -> bool:
    """A proxy that nobody told us about makes the site public too."""
    return settings().public or any(header in request.headers for header in PROXY_HEADERS)


def can_write() -> bool:
    if "can_write" not in g:
        g.can_write = _is_editor()
    return bool(g.can_write)


def can_read_diary() -> bool:
    if settings().frozen:
        return settings().share_diary
    return settings().share_diary or not is_public() or can_write()


def _is_editor() -> bool:
    if settings().frozen:
        return False
    if not settings().editor_password:
        return not is_public()
    scheme, _, guess = request.headers.get("Authorization", "").partition(" ")
    if scheme.lower() == "bearer":
        # WSGI hands over a header's bytes as Latin-1.
        return is_password(guess.strip().encode("latin-1", "replace"))
    return bool(session.get("editor"))


@dataclass
class Guesses:
    """Wrong passwords from one address. Each past the first few doubles the wait."""

    wrong: int = 0
    not_before: float = 0.0


@dataclass
class Doorman:
    guesses: dict[str, Guesses] = field(default_factory=dict)
    lock: threading.Lock = field(default_factory=threading.Lock)

    def admit(self, address: str, correct: bool) -> bool:
        """While an address must wait, even the right password is refused: else waiting is moot."""
        now = time.monotonic()
        with self.lock:
            self.guesses = {
                a: each for a, each in self.guesses.items() if now < each.not_before + 900
            }
            past = self.guesses.get(address, Guesses())
            if now < past.not_before:
                wait = int(past.not_before - now) + 1
                message = f"Too many wrong passwords. Try again in {wait} s."
                raise TooManyRequests(message, retry_after=wait)
            if not correct:
                wrong = past.wrong + 1
                wait = 0 if wrong < FREE_GUESSES else 2 ** min(wrong - FREE_GUESSES, 6)
                self.guesses[address] = Guesses(wrong, now + min(wait, LONGEST_WAIT))
            return correct


def is_password(guess: bytes) -> bool:
    doorman: Doorman = current_app.extensions.setdefault("doorman", Doorman())
    password = settings().editor_password.encode(errors="replace")
    correct = bool(password) and hmac.compare_digest(guess, password)
    return doorman.admit(request.remote_addr or "", correct)
