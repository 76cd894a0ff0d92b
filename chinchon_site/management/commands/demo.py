import random
import secrets
from argparse import ArgumentParser
from typing import Any

from django.contrib.auth.hashers import make_password
from django.core.management import BaseCommand, CommandError
from tqdm import tqdm

from accounts.models import User
from chinchon_site.server import set_up
from games.bots.plain import plain_move
from games.engine.rules import PRESETS, TRADITIONAL, Rules
from games.engine.sight import view_of
from games.lobby import seating
from games.lobby.creation import open_table
from games.lobby.terms import Terms
from games.models import LONGEST_TURN, Game
from games.play import moves
from games.play.tables import locked_table

NAMES = [f"demo-{name}" for name in ("ana", "luis", "carmen", "iñigo", "lucía", "mateo")]
LEFT_IN_PLAY = 3
MOVES_BEFORE_LEAVING = 25
MOVES_AT_ONCE = 20


class Command(BaseCommand):
    help = "Fills an empty site with sample games, between accounts whose names start with demo-."
    requires_system_checks = []

    def add_arguments(self, parser: ArgumentParser) -> None:
        parser.add_argument("--games", type=int, default=24, help="to play to the end; default 24")

    def handle(self, *args: Any, games: int, **options: Any) -> None:
        password = secrets.token_hex(8)
        with set_up.sole_access():
            set_up.migrate()
            if Game.objects.exists() or User.objects.filter(is_staff=False).exists():
                raise CommandError("This site has players or games. Try another --data-dir.")
            hashed = make_password(password)
            people = [User.objects.create(username=name, password=hashed) for name in NAMES]
        chance = random.Random(0)
        for number in tqdm(range(games), unit="game", disable=None):
            seats = (2, 2, 3, 2, 4, 2)[number % 6]
            rules = chance.choice([*PRESETS.values()]) if number % 4 == 3 else TRADITIONAL
            _play(_start(chance.sample(people, seats), rules, rated=True))
        for opponent in people[1 : 1 + LEFT_IN_PLAY]:
            _play(_start([people[0], opponent], TRADITIONAL, rated=False), MOVES_BEFORE_LEAVING)
        self.stdout.write(f"Played {Game.objects.count()} sample games.")
        self.stdout.write(f"To look around, sign in as {NAMES[0]} with the password {password}")


def _start(players: list[User], rules: Rules, *, rated: bool) -> str:
    terms = Terms(len(players), rules, LONGEST_TURN, rated=rated)
    game_id = open_table(players[0], terms).game.id
    for player in players[1:]:
        seating.join(player, game_id)
    return game_id


def _play(game_id: str, most_moves: int | None = None) -> None:
    """In short transactions, since the site may be serving."""
    played = 0
    while True:
        with locked_table(game_id) as table:
            for _ in range(MOVES_AT_ONCE):
                seat = table.seat_on_turn
                if seat is None or played == most_moves:
                    return
                moves.make_move(table, seat, plain_move(view_of(table.state, seat.number)))
                played += 1
