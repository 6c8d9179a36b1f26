"""A record being entered or corrected. Its text is the truth, and the board follows from it."""

import re
from collections.abc import Mapping
from dataclasses import dataclass, field, replace
from fractions import Fraction
from functools import cached_property

from archive.engine import CHANCE, AnyGame, BadOption, Outcome, Step, write_options
from archive.engine.words import listed
from archive.games import find_game, load_game
from archive.records.edit.last_step import append_step, remove_last_step
from archive.records.model import UNFINISHED, Record
from archive.records.replay import Node, Replay
from archive.records.text.reader import Problem, Reading, read_record, read_records
from archive.records.text.tags import write_tag

# A longer text is checked only when it is saved.
LONGEST_PREVIEW = 400_000
COMPUTER = "Computer"


def resignation(game: AnyGame, player: int) -> Outcome:
    """He gives up for his side, and all the others share the win."""
    side = game.side_of(player)
    others = [seat for seat in range(len(game.seats)) if game.side_of(seat) != side]
    return Outcome.shared(others, "", f"{game.side_name(side)} resigned.", len(game.seats))


@dataclass(frozen=True)
class Entry:
    """The form's fields. Those beside the text supply what its tags leave out."""

    text: str = ""
    slug: str = ""
    options: Mapping[str, str] = field(default_factory=dict)
    tags: Mapping[str, str] = field(default_factory=dict)
    result: str = ""
    keep_as_written: bool = False
    # The side that a person plays against the computer, if anyone does.
    human: str = ""

    @classmethod
    def from_form(cls, form: Mapping[str, str]) -> "Entry":
        def group(prefix: str) -> dict[str, str]:
            given = ((key, value.strip()) for key, value in form.items() if key.startswith(prefix))
            return {key.removeprefix(prefix): value for key, value in given if value}

        return cls(
            form.get("text", "").replace("\r\n", "\n"),
            find_game(form["game"]).slug if form.get("game") else "",
            group("option."),
            group("tag."),
            form.get("result", ""),
            bool(form.get("keep")),
            form.get("human", ""),
        )

    @cached_property
    def rules(self) -> str:
        """The chosen options that apply and are not defaults, as a Rules tag has them."""
        offers = find_game(self.slug).offers if self.slug else ()
        chosen = {each.name: self.options.get(each.name, each.default) for each in offers}
        return write_options(
            {
                o.name: chosen[o.name]
                for o in offers
                if o.applies(chosen) and chosen[o.name] != o.default
            }
        )

    @cached_property
    def readings(self) -> list[Reading]:
        """Each record in the text, as far as the first that fails."""
        found: list[Reading] = []
        if self.too_long or not (self.text.strip() or self.slug):
            return found
        text = self.text if self.text.strip() else UNFINISHED
        keep = self.keep_as_written
        for reading in read_records(text, game=self.slug, rules=self.rules, keep_as_written=keep):
            found.append(reading)
            if reading.error:
                break
        return found

    @property
    def too_long(self) -> bool:
        return len(self.text) > LONGEST_PREVIEW

    @property
    def problem(self) -> Problem | None:
        return self.readings[-1].error if self.readings else None

    @cached_property
    def replay(self) -> Replay | None:
        """The last record read, or else the chosen game's start."""
        if self.readings and (record := self.readings[-1].record):
            return Replay(record)
        if not self.slug:
            return None
        try:
            return Replay(Record(self.slug, dict(load_game(self.slug, self.rules).options)))
        except BadOption:
            return Replay(Record(self.slug))

    @property
    def game(self) -> AnyGame | None:
        return self.replay.game if self.replay else None

    @property
    def end(self) -> Node | None:
        """Where play goes on: the end of a single record that is legal throughout."""
        if not self.replay or len(self.readings) != 1 or self.problem or self.replay.failure:
            return None
        return self.replay.last_good

    @property
    def mover(self) -> int | None:
        """Who has the next step, if one can be played."""
        if not (self.replay and self.end and self.end.position) or self.replay.outcome(self.end):
            return None
        return self.end.position.mover

    def is_computer(self, mover: int | None) -> bool:
        if not self.game or self.human not in self.game.players or mover in (None, CHANCE):
            return False
        return mover != self.game.players.index(self.human)

    @property
    def conceals(self) -> bool:
        """Whether the text ends with a step of the computer's that its opponent may not see."""
        before = self.end.parent.position if self.end and self.end.parent else None
        return bool(
            self.game and before and self.game.hides(before) and self.is_computer(before.mover)
        )

    def has_tag(self, name: str) -> bool:
        without_notes = re.sub(r"\{[^{}]*\}", "", self.text[:LONGEST_PREVIEW])
        return bool(re.search(rf"(?i)\[\s*{re.escape(name)}[\s:=]", without_notes))

    def correcting(self, old: Record) -> "Entry":
        """Text that names no game is of the same game as before, under the same options."""
        if self.has_tag("Game") or self.slug not in ("", old.slug):
            return self
        return replace(self, slug=old.slug, options={**old.rules, **self.options})

    def with_steps(self, *steps: Step) -> "Entry":
        text = self.text
        for step in steps:
            text = append_step(text, step, game=self.slug, rules=self.rules)
        return replace(self, text=text)

    def undone(self) -> "Entry":
        """Without the last step; against the computer, without its reply too."""
        entry = replace(self, text=remove_last_step(self.text, game=self.slug, rules=self.rules))
        while entry.is_computer(entry.mover) and entry.end and entry.end.parent:
            entry = replace(
                entry, text=remove_last_step(entry.text, game=self.slug, rules=self.rules)
            )
        return entry

    def under(self, options: Mapping[str, str]) -> "Entry":
        """With other options, in the failing record's Rules tag if it has one."""
        lines = self.text.split("\n")
        reading = self.readings[-1] if self.readings else Reading(None)
        span = slice(reading.line - 1, reading.end_line)
        tag = write_tag("Rules", write_options(options))
        lines[span] = [
            re.sub(r"(?i)\[\s*rules\s[^\]]*\]", lambda _: tag, line) for line in lines[span]
        ]
        return replace(self, text="\n".join(lines), options=options)

    def sides(self) -> list[tuple[str, str]]:
        """What `human` may be, each with its words."""
        players = self.game.players if self.game else ()
        return [(side, f"The computer; I play {side}") for side in players]

    def endings(self) -> list[tuple[str, str]]:
        """How an unfinished game may be recorded: each result, with its words."""
        players = self.game.players if self.game else ()
        sides = max(len(players), 2)
        wins = [
            (
                Outcome.win(winner, "", "", sides).result,
                f"{name} won: {listed(p for p in players if p != name) or 'the game'} resigned",
            )
            for winner, name in enumerate(players)
        ]
        draw = "-".join([str(Fraction(1, sides))] * sides)
        return [(UNFINISHED, "Unfinished"), *wins, (draw, "Agreed draw")]

    def record(self) -> Record:
        """The one record, with the form's tags and result, or RecordError."""
        keep = self.keep_as_written
        record = read_record(self.text, game=self.slug, rules=self.rules, keep_as_written=keep)
        players = record.game.players
        tags = {
            name: self.tags[name]
            for name in ("Title", *players, "Date", "Origin")
            if name in self.tags
        }
        if self.human in players:
            tags |= {side: COMPUTER for side in players if side != self.human}
            tags["Origin"] = "computer"
        # Written as tags, the fields are checked as they would be in the text.
        if head := [write_tag(name, tags[name]) for name in tags if name not in record.tags]:
            rules = write_options(record.rules)
            record.tags |= read_record("\n".join(head), game=record.slug, rules=rules).tags
        if self.result and record.result == UNFINISHED and self.result in dict(self.endings()):
            record.result = self.result
        return record
