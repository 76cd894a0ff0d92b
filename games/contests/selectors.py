"""Finding contests, and who may see them."""

from typing import Any

from django.db.models import Exists, OuterRef, Q, QuerySet, Subquery

from accounts.models import Block, User
from chinchon_site.core.refusals import NotFound
from games.clubs.invitations import is_invited
from games.clubs.models import Member
from games.clubs.selectors import club_ids, is_member, was_removed
from games.contests import opening
from games.contests.days import daily_id, today
from games.contests.models import Contest, Entry
from games.play.view import timestamp

LATEST_DAY_FIRST = ["-day"]


def visible_contest(contest_id: str, user: User | None, invite: object = None) -> Contest:
    """Today's is created when first asked for. A private one is a 404 to a stranger."""
    day = today()
    if contest_id in ("daily", daily_id(day)):
        return opening.daily(day)
    contest = stored_contest(contest_id)
    invited = is_invited(user, invite, contest.invite, contest.club_id)
    if contest.day or invited or is_in(contest, user):
        return as_seen_by(contest, user)
    raise NotFound


def as_seen_by(contest: Contest, user: User | None) -> Contest:
    """Someone removed from its club keeps their entry, but is not shown the link."""
    if was_removed(contest.club_id, user):
        contest.invite = ""
    return contest


def stored_contest(contest_id: str) -> Contest:
    """Unlike `visible_contest`, it never creates today's, and it checks no permission."""
    contest_id = daily_id(today()) if contest_id == "daily" else contest_id
    if contest := Contest.objects.filter(pk=contest_id).first():
        return contest
    raise NotFound


def is_in(contest: Contest, user: User | None) -> bool:
    """Whether they opened or entered it, belong to its club, or played the duel that it returns."""
    if user is None:
        return False
    if contest.opener_id == user.pk or in_club(contest, user) or entry_of(contest.pk, user):
        return True
    return bool(contest.previous_id) and private_contests(user).filter(pk=contest.pk).exists()


def in_club(contest: Contest, user: User | None) -> bool:
    """People outside the club can enter by the link, and are shown nothing of the club."""
    return bool(contest.club_id) and is_member(contest.club_id, user)


def entry_of(contest_id: str, user: User | None) -> Entry | None:
    return Entry.objects.filter(contest=contest_id, user=user).first() if user else None


def may_see_games(contest: Contest, user: User | None) -> bool:
    """Other entrants' games give the deals away, so resigning does not earn a look at them."""
    if contest.is_open:
        entry = entry_of(contest.pk, user)
        return entry is not None and entry.margin is not None
    return contest.day is not None or is_in(contest, user)


def private_contests(user: User) -> QuerySet[Contest]:
    """The duels and club contests that they are in."""
    entered = Entry.objects.filter(user=user).values("contest")
    played = Q(opener=user) | Q(pk__in=entered)
    mine = played | Q(club__in=club_ids(user)) | Q(pk__in=_return_matches(played, user))
    return Contest.objects.filter(mine).exclude(kind=Contest.Kind.DAILY)


def _return_matches(played: Q, user: User) -> QuerySet[Contest]:
    """The return matches of the duels that they played, but for those of a blocked opener."""
    opener = OuterRef("opener")
    blocks = Block.objects.filter(Q(user=user, target=opener) | Q(user=opener, target=user))
    duels = Contest.objects.filter(~Exists(blocks), kind=Contest.Kind.DUEL)
    return duels.filter(previous__in=Contest.objects.filter(played))


def days() -> QuerySet[Contest]:
    return Contest.objects.filter(day__isnull=False)


def with_my_entry(contests: QuerySet[Contest], user: User | None) -> QuerySet[Any]:
    """For a list: adds `my_game`, `my_score` and `in_club`."""
    mine = Entry.objects.filter(contest=OuterRef("pk"), user=user.pk if user else 0)
    own = {"my_game": Subquery(mine.values("game")), "my_score": Subquery(mine.values("score"))}
    member = Member.objects.filter(club=OuterRef("club"), user=user.pk if user else 0)
    return contests.select_related("opener", "club").annotate(**own, in_club=Exists(member))


def describe(
    contest: Contest, my_game: str | None, *, inside: bool, in_club: bool = False
) -> dict[str, Any]:
    return {
        "id": contest.id,
        "kind": contest.kind,
        "day": contest.day and contest.day.isoformat(),
        "opener": contest.opener and contest.opener.username,
        "club": contest.club_id if in_club else None,
        "invite": (contest.invite or None) if inside else None,
        "status": "open" if contest.is_open else "closed",
        "rules": contest.rules.to_dict(),
        "created_at": timestamp(contest.created_at),
        "entries_until": timestamp(contest.entries_until),
        "closes_at": timestamp(contest.closes_at),
        "seed_hash": contest.seed_hash,
        "seed": None if contest.is_open else contest.seed,
        "game": my_game,
    }
