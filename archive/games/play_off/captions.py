"""What a step did, in sentences."""

from archive.engine import CHANCE, Event, Step
from archive.engine.cards import dealt
from archive.engine.words import listed
from archive.games.play_off.rules import (
    Rules,
    card_name,
    cards_played,
    ending,
    finished_rows,
    playable,
    shown_sum,
    shown_wanted,
    worth,
)
from archive.games.play_off.state import FIRST, SECOND, Added, Table


class Captions(Rules):
    def events(self, before: Table, step: Step, after: Table) -> list[Event]:
        if before.mover == CHANCE:
            return [
                Event("deal", "1", f"The row starts with {listed(map(card_name, dealt(step)))}.")
            ]
        player, other, card = self.mover_name(before), self.players[1 - before.mover], int(step)
        summed = before.last(2 if ending(before.last(2)) == card else 3)
        events = [Event("card", "2", f"{player} adds the {card_name(card)}: {shown_sum(summed)}.")]
        table = before._replace(row=(*before.row, Added(before.mover, card)))
        if not before.alone and not playable(table, 1 - before.mover):
            text = (
                f"The row takes {shown_wanted(table)}, so {other} cannot play, and loses the hand."
            )
            events.append(Event("out", "3", text))
        if len(finished_rows(after)) > len(finished_rows(before)):
            counts = " × ".join(str(cards_played(table.row, each)) for each in (FIRST, SECOND))
            text = f"{player} can add no more, and scores {counts} = {worth(table.row)}."
            events.append(Event("score", "4", text))
        if after.earlier != before.earlier:
            text = "Both take back their cards, and Second begins the second hand."
            events.append(Event("second hand", "5", text))
        return events
