"""Many games of one bot against copies of another, spread over processes."""

import signal
from collections.abc import Iterator
from concurrent.futures import ProcessPoolExecutor
from concurrent.futures.process import BrokenProcessPool
from dataclasses import dataclass
from multiprocessing import get_context

from games.engine.rules import TRADITIONAL, Rules

from .match import play_game, seed_for
from .players import ArenaError
from .tally import Tally


@dataclass(frozen=True)
class Series:
    bot: str
    opponent: str
    seats: int = 2
    rules: Rules = TRADITIONAL
    seed: int = 0

    def play_deal(self, deal: int) -> Tally:
        """The same shuffles once for each seat that `bot` can take. A shared win is split."""
        tally, won = Tally(self.seats), 0.0
        rules = self.rules.for_seats(self.seats)
        for own in range(self.seats):
            names = [self.bot if seat == own else self.opponent for seat in range(self.seats)]
            for played in play_game(names, rules, seed_for(self.seed, deal, self.seats)):
                tally.timings[played.view.seat != own].add(played.seconds)
            tally.hands += played.after.hand_number
            won += (own in played.after.winners) / len(played.after.winners)
        tally.shares.append(won / self.seats)
        return tally

    def play(self, deals: int, processes: int) -> Iterator[Tally]:
        """Each deal's result, in order. The number of processes does not change them."""
        if processes == 1:
            yield from map(self.play_deal, range(deals))
            return
        pool = ProcessPoolExecutor(
            min(processes, deals),
            get_context("spawn"),
            # Ctrl+C is for this process, which then stops the others.
            initializer=signal.signal,
            initargs=(signal.SIGINT, signal.SIG_IGN),
        )
        try:
            yield from pool.map(self.play_deal, range(deals))
        except BrokenProcessPool as error:
            raise ArenaError("A process died while a bot was playing.") from error
        finally:
            pool.shutdown(cancel_futures=True)
