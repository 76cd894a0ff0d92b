"""Dealing a contest to a person, a program or the site's own bots."""

from collections.abc import Sequence

from django.utils import timezone
from django.utils.translation import gettext as _

from accounts.models import User
from accounts.notifications import inbox
from accounts.services.relations import blocked_between
from accounts.services.selectors import locked
from chinchon_site.core import jobs
from chinchon_site.core.refusals import Refused
from chinchon_site.core.transactions import write_transaction
from games.contests.bot_games import moves_of_game
from games.contests.models import FIELD, PAR, Contest, Pool
from games.contests.origins import CONTEST
from games.contests.selectors import entry_of
from games.engine.shuffle import Seed
from games.lobby.creation import create_game
from games.lobby.terms import Terms
from games.play import moves, work
from games.play.tables import Table
from games.play.thinking import think


def enter(contest: Contest, user: User, *, saw_deals: bool = False) -> tuple[Table, bool]:
    """The caller's one game, and whether this call dealt it."""
    with write_transaction():
        user = locked(user)
        if entry := entry_of(contest.pk, user):
            return Table.load(entry.game_id), False
        if contest.kind == Contest.Kind.DUEL and blocked_between(user, [contest.opener_id or 0]):
            raise Refused("blocked")
        if not contest.takes_entries:
            past_midnight = _("It is past midnight, so these deals can no longer be begun.")
            raise Refused("contest_closed", past_midnight if contest.is_running else "")
        work.charge_for_table(user, seats=2)
        _schedule_bots(contest, user)
        table = _deal(contest, [user], [PAR])
        pool = Pool.PROGRAMS if user.is_program else Pool.PEOPLE
        contest.entries.create(
            pool=pool,
            user=user,
            game=table.game,
            ends_at=contest.closes_at,
            saw_deals=saw_deals,
            by_guest=bool(contest.day) and user.is_guest,
        )
        if contest.day:
            inbox.post([], outdated=[inbox.Outdated(user.pk, "", ("daily_deals",))])
    return table, True


def enter_bots(contest_id: str) -> None:
    """Plays each game in the reviews' process, so that it delays no bot that a player awaits."""
    contest = Contest.objects.get(pk=contest_id)
    seed = Seed(bytes.fromhex(contest.seed), ("", ""))
    for level in FIELD:
        played = contest.entries.filter(bot=level)
        if played.exists():
            continue
        whole_game = think(moves_of_game, (level, PAR), contest.rules, seed, pool="reviews")
        with write_transaction():
            Contest.objects.select_for_update(no_key=True).get(pk=contest_id)
            if not played.exists():
                table = _deal(contest, [], [level, PAR])
                for pool in Pool.values:
                    contest.entries.create(pool=pool, bot=level, game=table.game)
                moves.play_out(table, whole_game)
    with write_transaction():
        Contest.objects.filter(pk=contest_id).update(bots_due_at=None)


def _schedule_bots(contest: Contest, user: User) -> None:
    """Bots play only once someone has entered, so a contest that nobody plays costs nothing."""
    if not contest.entries.exists():
        assert contest.rules.hands is not None
        work.charge_for_field(user, contest.rules.hands)
        Contest.objects.filter(pk=contest.pk).update(bots_due_at=timezone.now())
        jobs.wake("play_contest_bots")


def _deal(contest: Contest, people: Sequence[User], bots: Sequence[str]) -> Table:
    terms = Terms(rules=contest.rules, allow_orders=False, private=True, bots=bots)
    seed, no_nonces = bytes.fromhex(contest.seed), dict.fromkeys(people, "")
    return create_game(terms, no_nonces, CONTEST, origin_id=contest.pk, seed=seed)
