"""Opening and closing a tournament's tables: games online, and score pads in person.

Everything here needs the tournament's lock. The functions that return a bool are steps of the job,
which repeats each until it returns False.
"""

from collections import Counter
from collections.abc import Iterable
from dataclasses import replace

from django.utils import timezone

from chinchon_site.core import pubsub
from chinchon_site.core.refusals import Refused
from games.clubs.seasons import count_in
from games.engine.moves import Resign
from games.lobby.creation import create_game
from games.lobby.terms import Terms
from games.models import Game, Status
from games.play import moves
from games.play.locks import lock_everything_at
from games.play.tables import Table, locked_table
from games.scorepad import pads
from games.tournaments import changes, selectors
from games.tournaments.formats.fixtures import LEAGUE
from games.tournaments.models import Pairing, Tournament, Withdrawal
from games.tournaments.origins import TOURNAMENT

# How many open tables one player may have in a league by correspondence.
TABLES_AT_ONCE = 5
TABLES_AT_ONCE_IN_A_GROUP = 2


def terms_of(tournament: Tournament, pairing: Pairing) -> Terms:
    title = tournament.name if tournament.private or tournament.is_public else ""
    terms = replace(tournament.terms, seats=len(pairing.seated), title=title)
    if pairing.play_off:
        return replace(terms, rules=replace(terms.rules, hands=1), rated=False, at_once=None)
    return terms


def open_one(tournament: Tournament) -> bool:
    resting = tournament.break_until and tournament.break_until > timezone.now()
    if resting or (pairing := _next_to_open(tournament)) is None:
        return False
    entrants = tournament.participants.filter(pk__in=pairing.players, withdrawn="")
    present = entrants.select_related("user").in_bulk()
    pairing.seated = [player for player in pairing.players if player in present]
    if len(pairing.seated) < 2:
        return False  # A withdrawal has just come in, with a wakeup that will settle this table.
    terms = terms_of(tournament, pairing)
    if tournament.in_person:
        pairing.pad_key = pads.create(selectors.names_of(pairing.seated), terms.rules)
        pairing.pad = pads.find(pairing.pad_key)
        pairing.pad_version = pairing.pad.version
    else:
        people = {user: "" for player in pairing.seated if (user := present[player].user)}
        try:
            pairing.game = create_game(terms, people, TOURNAMENT, origin_id=tournament.id).game
        except Refused as refusal:
            if refusal.code not in ("player_gone", "banned"):
                raise
            changes.wake(tournament.id)
            return False
        if tournament.club_id and not pairing.play_off:
            count_in(tournament.club_id, pairing.game)
        for user in people:  # Their clock runs now, and the other tables may take seconds to open.
            pubsub.publish(tournament.topic_of(user))
    pairing.save()
    return True


def _next_to_open(tournament: Tournament) -> Pairing | None:
    undone = tournament.pairings.filter(result="")
    waiting = undone.filter(game=None, pad=None)
    if tournament.format != LEAGUE or tournament.is_live or tournament.in_person:
        due = waiting.filter(round=tournament.round)
        if held := _still_playing(tournament):
            return next((each for each in due if held.isdisjoint(each.players)), None)
        return due.first()
    playing = undone.exclude(game=None).values_list("players", flat=True)
    busy = Counter(player for players in playing for player in players)
    most = TABLES_AT_ONCE if tournament.organiser_id else TABLES_AT_ONCE_IN_A_GROUP
    for pk, players in waiting.values_list("pk", "players"):
        if all(busy[player] < most for player in players):
            return waiting.get(pk=pk)
    return None


def _still_playing(tournament: Tournament) -> set[int]:
    """Entrants still playing a live rated game whose result the organiser has already set."""
    if not (tournament.is_live and tournament.rated and tournament.rulings.exists()):
        return set()
    counted = tournament.pairings.filter(result="").exclude(game=None).values("game")
    since = Game.objects.filter(status=Status.PLAYING, created_at__gte=tournament.created_at)
    games = since.filter(origin=TOURNAMENT.name, origin_id=tournament.id).exclude(pk__in=counted)
    entrants = tournament.participants.filter(withdrawn="", user__in=games.values("seats__user"))
    return set(entrants.values_list("pk", flat=True))


def unseat_one(tournament: Tournament) -> bool:
    """Takes someone who has withdrawn from a table that is open, so that the rest can play."""
    why = dict(tournament.participants.exclude(withdrawn="").values_list("pk", "withdrawn"))
    if not why:
        return False
    for pairing in tournament.pairings.filter(result="").exclude(game=None, pad=None):
        for seat in (seat for seat, player in enumerate(pairing.seated) if player in why):
            if pairing.game_id and _resign(pairing.game_id, seat, why[pairing.seated[seat]]):
                return True
            # A blank pad is replaced. On a used one, the players must note who has left.
            if pairing.pad and not pairing.pad.hands.exists():
                pads.delete(pairing.pad_key)
                return True
    return False


def _resign(game_id: str, seat: int, why: str) -> bool:
    def must(table: Table) -> bool:
        spared = table.game.rated and why == Withdrawal.REMOVED  # See `call_off`.
        return not (spared or table.game.is_over or table.is_out(seat))

    if not must(Table.load(game_id)):
        return False
    with locked_table(game_id) as table:
        if must(table):
            moves.make_move(table, table.seats[seat], Resign())
    return True


def call_off(pairings: Iterable[Pairing]) -> None:
    """Cancels only unrated games. Otherwise a losing organiser could protect their rating."""
    games = Game.objects.filter(pk__in=[each.game_id for each in pairings if each.game_id])
    ids = sorted(games.filter(status=Status.PLAYING, rated=False).values_list("pk", flat=True))
    lock_everything_at(Game.objects.filter(pk__in=ids))
    for game_id in ids:
        with locked_table(game_id) as table:
            if not table.game.is_over:
                moves.cancel(table, "organiser")


def call_off_one(tournament: Tournament) -> bool:
    """Cancels one unrated game of a cancelled tournament."""
    running = list(selectors.in_play(tournament.id).filter(game__rated=False)[:1])
    call_off(running)
    return bool(running)
