from datetime import timedelta

from django.db.models import F
from django.utils.timezone import now

from games.tournaments.jobs import run_tournaments
from games.tournaments.models import Tournament, Wakeup
from tests.support.callers import ok, person
from tests.support.games import Match


class Cup:
    """A tournament, run through the API. In this process its job runs before every read."""

    def __init__(self, kind="knockout", players=0, organiser=None, **terms):
        self.organiser = organiser or person()
        body = {"name": "Fiestas", "format": kind, **terms}
        created = ok(self.organiser.post("tournaments/", body), 201)
        self.id, self.invite = created["id"], created["invite"]
        self.path, self.page = f"tournaments/{self.id}/", f"/tournaments/{self.id}/"
        self.players = {}
        for player in [person() for _ in range(players)] if isinstance(players, int) else players:
            self.enter(player)

    def enter(self, player):
        ok(player.post(f"{self.path}join/", {"invite": self.invite}))
        self.players[player.username] = player

    def start(self):
        ok(self.organiser.post(f"{self.path}start/"))
        self.catch_up()
        return self

    def catch_up(self):
        while not self.organiser.server and Wakeup.objects.filter(due_at__lte=now()).exists():
            run_tournaments.run()

    def read(self):
        self.catch_up()
        return ok(self.organiser.get(self.path))

    def rows(self, what):
        self.catch_up()
        return self.organiser.read_all(f"{self.path}{what}/")

    def open_tables(self):
        tables = self.rows("pairings")
        return [one for one in tables if not one["result"] and (one["game"] or one["pad"])]

    def ranks(self):
        return [(row["name"], row["rank"], row["points"]) for row in self.rows("standings")]

    def match(self, table):
        return Match.resume(table["game"], *map(self.players.get, table["players"]))

    def play(self, table):
        """Its players give up from the last seat, so they are placed in order."""
        match = self.match(table)
        for player in match.players[:0:-1]:
            match.resign(player)

    def play_out(self):
        while tables := self.open_tables():
            self.play(tables[0])
        return self.read()

    def rule(self, table, places):
        return self.organiser.put(f"{self.path}pairings/{table['id']}/places/", {"places": places})

    def remove(self, name):
        [entrant] = [row["entrant"] for row in self.rows("standings") if row["name"] == name]
        ok(self.organiser.delete(f"{self.path}entrants/{entrant}/"))

    def let_pass(self, **duration):
        times = ("remind_at", "starts_at", "break_until", "expires_at")
        earlier = {column: F(column) - timedelta(**duration) for column in times}
        Tournament.objects.filter(pk=self.id).update(**earlier)
        Wakeup.objects.update(due_at=F("due_at") - timedelta(**duration))
        self.catch_up()


def told(player):
    types = [row["type"] for row in player.read_all("notifications/")]
    return [kind.removeprefix("tournament_") for kind in types if kind.startswith("tournament_")]
