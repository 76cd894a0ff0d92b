"""Entering results, and closing a contest."""

from django.db.models import QuerySet
from django.utils import timezone

from chinchon_site.core.transactions import write_transaction
from games.contests import news
from games.contests.models import NO_MARGIN, SEAT, Contest, Entry, Scoreboard
from games.history.sheet import sheet_of
from games.models import Status
from games.play import moves
from games.play.tables import Table, locked_table

REMOVALS_KEPT = 20


def record_result(table: Table) -> None:
    """In the transaction that ends a contest's game."""
    entries = Entry.objects.filter(game=table.game, score=None).select_related("contest")
    for entry in entries.order_by("pool"):
        late = entry.ends_at is not None and entry.ends_at <= timezone.now()
        played_out = table.game.status == Status.FINISHED and not table.seats[SEAT].left
        totals = table.state.totals
        entry.score = totals[1 - SEAT] - totals[SEAT] if played_out and not late else NO_MARGIN
        entry.hands, entry.ends_at = _points_by_hand(table), None
        entry.save(update_fields=["score", "hands", "ends_at"])
        if entry.is_counted:
            count(entry, 1)
        if entry.user_id and entry.contest.kind == Contest.Kind.DUEL and not late:
            news.announce(entry.contest, "contest_result", entry.user_id)


def withdraw(entry_id: int) -> None:
    """Takes an entry out of the standings, as if it had never been made."""
    for game_id in Entry.objects.filter(pk=entry_id).values_list("game", flat=True):
        with locked_table(game_id):
            for entry in Entry.objects.filter(pk=entry_id):
                if entry.is_counted:
                    count(entry, -1)
                entry.delete()


def end_game(entry_id: int) -> None:
    """Cancels the game of an entrant who has run out of time."""
    for game_id in Entry.objects.filter(pk=entry_id).values_list("game", flat=True):
        with locked_table(game_id) as table:
            if not table.game.is_over:
                moves.cancel(table, "contest_closed")


def close(contest_id: str) -> None:
    """Closing reveals the seed, so it waits until every game has been ended."""
    if Entry.objects.filter(ends_at__lte=timezone.now(), contest=contest_id).exists():
        return
    with write_transaction():
        contest = Contest.objects.select_for_update(no_key=True).get(pk=contest_id)
        if contest.is_open:
            contest.closing_due_at = None
            contest.save(update_fields=["closing_due_at"])
            contest.sightings.all().delete()
            lock_boards(contest.boards.all())
            contest.boards.update(due_at=timezone.now())
            if not contest.day:
                news.announce(contest, "contest_closed")


def lock_boards(boards: QuerySet[Scoreboard]) -> list[Scoreboard]:
    return list(boards.select_for_update(no_key=True).order_by("pk"))


def _points_by_hand(table: Table) -> list[list[int]]:
    """A void hand is a deal too, in which nobody scored."""
    hands = []
    for hand in sheet_of(table)["hands"]:
        if hand["outcome"] != "unfinished":
            shown = hand["showdown"]["players"] if hand["showdown"] else ()
            points = {player["seat"]: player["points"] for player in shown}
            hands.append([points.get(SEAT, 0), points.get(1 - SEAT, 0)])
    return hands


def count(entry: Entry, times: int) -> None:
    """Adds a result to its scoreboard, or with -1 takes it off."""
    [board] = lock_boards(Scoreboard.objects.filter(contest=entry.contest_id, pool=entry.pool))
    score = str(entry.score)
    board.scores[score] = board.scores.get(score, 0) + times
    if not board.scores[score]:
        del board.scores[score]
    # The field's average is that of the games that were played out.
    for deal, margin in enumerate(entry.hand_margins if entry.margin is not None else ()):
        if deal == len(board.hands):
            board.hands.append([0, 0])
        board.hands[deal] = [board.hands[deal][0] + times * margin, board.hands[deal][1] + times]
    board.removed = [game for game in board.removed if game != entry.game_id]
    if times < 0:
        board.removed = [entry.game_id, *board.removed][:REMOVALS_KEPT]
    board.due_at = board.due_at or timezone.now()
    board.save(update_fields=["scores", "hands", "removed", "due_at"])
