"""A tournament as its pages show it. It is the same for every reader, so it can be shared."""

from collections import defaultdict
from collections.abc import Sequence
from dataclasses import dataclass
from functools import cached_property
from itertools import zip_longest
from math import ceil

from django.db.models import F
from django.utils.translation import gettext as _

from games.models import Status
from games.tournaments import selectors
from games.tournaments.formats import knockout, schedule
from games.tournaments.formats.fixtures import KNOCKOUT, LEAGUE, POINT, points_at
from games.tournaments.formats.standings import Standing, standings
from games.tournaments.models import Entrant, Pairing, Ruling, Tournament

# A round with more tables than this is left out of the bracket, where it would be unreadable.
MOST_TABLES_IN_A_BRACKET = 16
RULINGS_SHOWN = 50


@dataclass(frozen=True)
class Seat:
    entrant: Entrant
    place: int | None
    # Won, or in a knock-out went on.
    ahead: bool
    absent: bool


@dataclass(frozen=True)
class Table:
    pairing: Pairing
    seats: list[Seat]


@dataclass(frozen=True)
class Column:
    """A round of a bracket: each table with its play-offs, or the sizes of tables to come."""

    title: str
    tables: Sequence[list[Table]] = ()
    to_come: Sequence[range] = ()

    def leads_to(self, following: "Column") -> bool:
        """Whether each pair of tables feeds one in `following`, so that lines can join them."""
        if len(self.tables or self.to_come) != 2 * len(following.tables or following.to_come):
            return False
        players = [set(chain[0].pairing.players) for chain in self.tables]
        return all(
            set(chain[0].pairing.players) <= players[2 * index] | players[2 * index + 1]
            for index, chain in enumerate(following.tables)
        )


@dataclass(frozen=True)
class Cell:
    points: float | None = None
    rivals: Sequence[int] = ()
    own: bool = False


class Overview:
    def __init__(self, tournament: Tournament, round_shown: int = 0) -> None:
        self.tournament = tournament
        self.progress = selectors.progress_of(tournament)
        self.entrants = selectors.entrants_of(tournament)
        self.rounds = range(1, self.progress.last_round + 1)
        self.round = round_shown if round_shown in self.rounds else tournament.round

    @cached_property
    def standings(self) -> list[tuple[Standing, Entrant]]:
        """Skips anyone who left between the queries for the progress and for the entrants."""
        rows = standings(self.progress)
        return [(row, self.entrants[row.entrant]) for row in rows if row.entrant in self.entrants]

    @property
    def winners(self) -> list[Entrant]:
        return [entrant for entrant in self.entrants.values() if entrant.won]

    @cached_property
    def tables(self) -> list[Table]:
        return [table for table in self._shown if len(table.seats) > 1]

    @property
    def byes(self) -> list[Seat]:
        return [table.seats[0] for table in self._shown if len(table.seats) == 1]

    @cached_property
    def _shown(self) -> list[Table]:
        return self._tables_of(self.round)

    @property
    def title(self) -> str:
        tables = {table.pairing.number for table in self._shown}
        return self._title(self.round, len(tables))

    def _title(self, number: int, tables: int) -> str:
        if self.tournament.format == KNOCKOUT and tables <= 2:
            return _("The final") if tables == 1 else _("Semi-finals")
        return _("Round %(number)d") % {"number": number}

    def _tables_of(self, number: int) -> list[Table]:
        is_knockout = self.tournament.format == KNOCKOUT
        cuts = knockout.cuts(self.progress, number) if is_knockout else []
        through = {player for cut in cuts for player in cut.through}

        def seats(pairing: Pairing) -> list[Seat]:
            places = pairing.places or [None] * len(pairing.players)
            return [
                Seat(
                    self.entrants[one],
                    place,
                    ahead=one in through if is_knockout else place == 1,
                    absent=one in pairing.absent,
                )
                for one, place in zip(pairing.players, places, strict=True)
            ]

        pairings = self.tournament.pairings.filter(round=number)
        return [Table(one, seats(one)) for one in pairings.annotate(not_taken=F("pad__not_taken"))]

    @cached_property
    def bracket(self) -> list[tuple[Column, bool]]:
        """Each column, and whether lines join it to the next."""
        columns: list[Column] = []
        by_number = self.tournament.seats > 2
        for number in self.rounds:
            chains, position = defaultdict(list), knockout.positions(self.progress, number)
            for table in self._tables_of(number):
                first = table.pairing.players[0]
                chains[table.pairing.number if by_number else position.get(first, 0)].append(table)
            in_order = [chains[key] for key in sorted(chains)]
            columns.append(Column(self._title(number, len(chains)), in_order))
        if columns and len(columns[-1].tables) > 1 and self.tournament.status == Status.PLAYING:
            going_on = sum(ceil(len(chain[0].seats) / 2) for chain in columns[-1].tables)
            planned = schedule.plan(KNOCKOUT, going_on, self.tournament.seats)
            for number, sizes in enumerate(planned, len(columns) + 1):
                columns.append(Column(self._title(number, len(sizes)), (), [*map(range, sizes)]))
        return [
            (one, bool(self.tournament.seats == 2 and following and one.leads_to(following)))
            for one, following in zip_longest(columns, columns[1:])
            if len(one.tables or one.to_come) <= MOST_TABLES_IN_A_BRACKET
        ]

    @cached_property
    def cross_table(self) -> list[tuple[Entrant, list[Cell]]]:
        """A league has a column for each rival. A Swiss has one a round, naming rivals by row."""
        row_of = {entrant.pk: row for row, (_, entrant) in enumerate(self.standings, 1)}
        is_league = self.tournament.format == LEAGUE
        cells = {(one, row): Cell(own=True) for one, row in row_of.items() if is_league}
        for fixture in self.progress.fixtures:
            for one in fixture.players:
                won = points_at(fixture, one, self.progress) / POINT if fixture.done else None
                rivals = [row_of[rival] for rival in fixture.players if rival != one]
                if not is_league:
                    cells[one, fixture.round] = Cell(won, rivals)
                elif rivals:
                    cells[one, rivals[0]] = Cell(won)
        columns = row_of.values() if is_league else self.rounds
        return [
            (entrant, [cells.get((entrant.pk, column), Cell()) for column in columns])
            for _, entrant in self.standings
        ]

    @cached_property
    def rulings(self) -> list[Ruling]:
        latest = self.tournament.rulings.select_related("entrant__user").order_by("-pk")
        return list(latest[:RULINGS_SHOWN])


@dataclass(frozen=True)
class Prospect:
    """An entrant's next tables, and whether they are knocked out or have a bye."""

    entrant: Entrant
    # Their tables that are not done, the open ones first, with their rivals at each.
    tables: list[tuple[Pairing, list[Entrant]]]
    is_out: bool
    has_bye: bool


def prospect_of(tournament: Tournament, entrant: Entrant) -> Prospect:
    rows = (
        tournament.pairings.all() if tournament.status == Status.PLAYING else Pairing.objects.none()
    )
    ahead = rows.filter(result="") | rows.filter(round=tournament.round)
    ids = [pk for pk, players in ahead.values_list("pk", "players") if entrant.pk in players]
    own = list(rows.filter(pk__in=ids))
    undone = [pairing for pairing in own if not pairing.result]
    shown = [pairing for pairing in undone if pairing.game_id] or undone[:1]
    rival_ids = {one for pairing in shown for one in pairing.players} - {entrant.pk}
    rivals = Entrant.objects.select_related("user").in_bulk(rival_ids)
    may_be_out = tournament.format == KNOCKOUT and tournament.status == Status.PLAYING
    return Prospect(
        entrant,
        [(one, [rivals[pk] for pk in one.players if pk in rivals]) for one in shown],
        is_out=may_be_out
        and not undone
        and entrant.pk not in schedule.survivors(selectors.progress_of(tournament)),
        has_bye=any(len(pairing.players) == 1 for pairing in own),
    )
