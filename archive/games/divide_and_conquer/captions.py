"""What a step did, in sentences."""

from archive.engine import CHANCE, Event, Step
from archive.games.divide_and_conquer.rules import GAME, Rules, count, divides, listed_cards, taker
from archive.games.divide_and_conquer.state import COUNTS, FIRST, SECOND, Table


class Captions(Rules):
    def events(self, before: Table, step: Step, after: Table) -> list[Event]:
        if before.mover == CHANCE:
            return self._deal_events(after)
        player = self.mover_name(before)
        if self.hides(before):
            return [Event("hidden card", "2", f"{player} plays a card face down.")]
        if before.led is None:
            return [Event("lead", "2", f"{player} leads the {step}.")]
        if self.is_face_down(before):
            text = f"The cards are shown: First's {before.led} and Second's {step}."
        else:
            text = f"{player} answers the {before.led} with the {step}."
        return [Event("card", "2", text), *self._trick_events(after)]

    def _deal_events(self, table: Table) -> list[Event]:
        first, second = map(listed_cards, table.hands)
        events = [Event("deal", "1", f"First is dealt {first}, and Second {second}.")]
        if not self.simultaneous:
            low, high = sorted(map(count, table.hands))
            text = f"{self.mover_name(table)}'s hand counts {high} to {low}, and so leads."
            events.append(Event("leader", "5", text))
        return events

    def _trick_events(self, table: Table) -> list[Event]:
        trick = table.tricks[-1]
        (low, high), player = sorted(trick), self.players[taker(trick)]
        if divides(trick):
            taken = Event("division", "3", f"{low} divides {high}, so {player} takes the trick.")
        else:
            text = f"{low} does not divide {high}, so {player} takes the trick."
            taken = Event("trick", "3", text)
        points = f"{COUNTS[trick[FIRST]]} + {COUNTS[trick[SECOND]]} = {count(trick)}"
        events = [taken, Event("score", "4", f"It scores {points}.")]
        if table.mover == CHANCE and not self.outcome(table):
            why = f"Neither has {GAME}" if max(table.score) < GAME else "The scores are equal"
            events.append(Event("deal ends", "4", f"{why}, so there is another deal."))
        return events
