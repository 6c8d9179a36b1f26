"""What one import learns as it goes, for its later files and for its report."""

from dataclasses import dataclass, field


@dataclass
class Arrival:
    author: str = ""
    # The file that is being read.
    name: str = ""
    warnings: list[str] = field(default_factory=list)
    # What has another name here than in the files, by kind and old name. The kinds are `record`,
    # `note`, `design`, `person`, `step` (`<record>/<id>`) and `rule` (`<design>/<id>`).
    renamed: dict[tuple[str, str], str] = field(default_factory=dict)
    # The stored records that have gained notes or variations.
    merged: list[str] = field(default_factory=list)

    def rename(self, kind: str, old: str, new: str) -> None:
        if old and old != new:
            self.renamed[kind, old] = new

    def here(self, kind: str, old: str) -> str:
        return self.renamed.get((kind, old), old)
