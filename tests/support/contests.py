"""Contests, played through the API in this process."""

from datetime import timedelta

from django.db.models import F

from games.bots.levels import choose_move
from games.contests import jobs
from games.contests.models import Contest, Entry
from games.engine.moves import move_to_dict
from games.play import bot_turns, moves
from games.play.tables import locked_table
from tests.support.callers import ok
from tests.support.games import Match


class Duel:
    """A private contest, of one hand unless the terms say otherwise."""

    def __init__(self, opener, **terms):
        self._know(ok(opener.post("contests/", {"rules": {"hands": 1}} | terms), 201))

    @classmethod
    def of(cls, described):
        duel = cls.__new__(cls)
        duel._know(described)
        return duel

    def _know(self, described):
        self.described, self.id, self.invite = described, described["id"], described["invite"]
        self.path = f"contests/{self.id}/"

    def enter(self, caller):
        view = ok(caller.post(f"{self.path}play/", {"invite": self.invite}), 201)
        return Match.resume(view["id"], caller)

    def play(self, caller, level="easy"):
        return play_like(self.enter(caller), level)

    def resign(self, caller):
        match = self.enter(caller)
        match.resign(caller)
        return match

    def standings(self, caller, query=""):
        return caller.read_all(f"{self.path}standings/?{query}")

    def run_out(self):
        """Brings its closing time into the past."""
        back = timedelta(days=15)
        times = {name: F(name) - back for name in ("created_at", "closes_at", "closing_due_at")}
        Contest.objects.filter(pk=self.id).update(**times)
        Entry.objects.filter(contest=self.id).update(ends_at=F("ends_at") - back)

    def close(self):
        self.run_out()
        jobs.sweep_contests.run()


def play_like(match, level, until=lambda table: False):
    """Plays the entrant's seat as that bot would, and the rival's as the site does."""
    while (table := match.table).seat_on_turn and not until(table):
        seat = table.seat_on_turn
        move = choose_move(seat.bot or level, *bot_turns.known_to(table, seat.number))
        if seat.bot:
            with locked_table(match.id) as table:
                moves.make_move(table, table.seats[seat.number], move)
        else:
            ok(match.move(match.players[0], move_to_dict(move)), 201)
    return match


def contests_in_every_state(ana, luis):
    """The ids of some contests, and of Ana's games in them."""
    played, closed, strange = Duel(ana), Duel(ana), Duel(luis)
    games = [played.play(ana), closed.enter(ana)]
    closed.close()
    jobs.play_contest_bots.run()
    return [played.id, closed.id, strange.id, "daily", "daily-2020-01-01"], [g.id for g in games]
