"""Opening a contest: the day's, a duel, a club's, or a return match."""

from datetime import date, datetime, timedelta
from typing import Any

from django.db import IntegrityError
from django.utils import timezone
from django.utils.translation import gettext as _

from accounts.models import User
from accounts.services.idempotency import find_repeat
from accounts.services.relations import blocked_between
from accounts.services.selectors import locked
from chinchon_site.core.rates import Rate
from chinchon_site.core.refusals import Invalid, Refused
from chinchon_site.core.transactions import write_transaction
from games.clubs import news as club_news
from games.clubs.selectors import chosen_club, membership
from games.contests import news
from games.contests.days import TIME_TO_FINISH, daily_id, midnight_after
from games.contests.models import Contest, Pool, Scoreboard
from games.engine.rules import TRADITIONAL, Rules
from games.engine.shuffle import seed_hash
from games.lobby import creation
from games.models import DAY, HOUR, new_game_id, new_invite

HANDS, MOST_HANDS = 5, 10
SHORTEST, USUAL, LONGEST = 10, 3 * DAY, 14 * DAY
NEW_CONTESTS = Rate("contests", 30, HOUR)


def contest_rules(chosen: Rules) -> Rules:
    """The opener's rules, without those that would end a game before its last deal."""
    hands = chosen.hands or HANDS
    if hands > MOST_HANDS:
        fault = _("A contest has from 1 to %(most)d hands.") % {"most": MOST_HANDS}
        raise Invalid({"rules": [fault]})
    return chosen.for_hands(hands)


def daily(day: date) -> Contest:
    """That day's contest, created by the first request for it."""
    if found := Contest.objects.filter(pk=daily_id(day)).first():
        return found
    try:
        with write_transaction():
            kind, closes_at = Contest.Kind.DAILY, midnight_after(day) + TIME_TO_FINISH
            return _create(TRADITIONAL, closes_at, id=daily_id(day), kind=kind, day=day)
    except IntegrityError:  # Someone else asked at the same moment.
        return Contest.objects.get(pk=daily_id(day))


def open_contest(
    user: User, rules: Rules, closes_in: int = USUAL, club: str | None = None, form: str = ""
) -> Contest:
    """A duel, or with `club` that club's contest. The same `form` sent twice opens one."""
    key, new_id = form and f"{form} {rules} {closes_in} {club}", new_game_id()
    with write_transaction():
        locked(user)
        if earlier := find_repeat(user.pk, key, result=new_id):
            return Contest.objects.get(pk=earlier.result)
        return _open(user, rules, timedelta(seconds=closes_in), club, id=new_id)


def return_match(user: User, previous: Contest) -> Contest:
    """New deals on the same terms. While it is open, whoever else asks gets the same one."""
    if previous.day:
        raise Refused("forbidden", _("The daily deals have no return match: come back tomorrow."))
    with write_transaction():
        locked(user)
        Contest.objects.select_for_update(no_key=True).get(pk=previous.pk)
        if previous.club_id:
            membership(previous.club_id, user)
        if standing := previous.return_matches.filter(closes_at__gt=timezone.now()).first():
            # The caller is given its invite, so a block must stop them here.
            if standing.kind == Contest.Kind.DUEL and blocked_between(user, [standing.opener_id]):
                raise Refused("blocked")
            return standing
        lasts = previous.closes_at - previous.created_at
        contest = _open(
            user, previous.rules, lasts, previous.club_id, id=new_game_id(), previous=previous
        )
        if not contest.club_id:
            news.announce(contest, "contest_return_match", user.pk)
    return contest


def _open(user: User, rules: Rules, lasts: timedelta, club: str | None, **more: Any) -> Contest:
    now = timezone.now()
    contest = _create(
        rules,
        now + lasts,
        kind=Contest.Kind.CLUB if club else Contest.Kind.DUEL,
        opener=user,
        club=chosen_club(club, user),
        invite=new_invite(),
        created_at=now,
        **more,
    )
    if club:
        club_news.announce(club, user, "club_contest", contest.get_absolute_url())
    return contest


def _create(rules: Rules, closes_at: datetime, **fields: Any) -> Contest:
    seed = creation.new_seed()
    contest = Contest.objects.create(
        rule_values=contest_rules(rules).to_dict(),
        seed=seed.hex(),
        seed_hash=seed_hash(seed),
        closes_at=closes_at,
        closing_due_at=closes_at,
        **fields,
    )
    Scoreboard.objects.bulk_create(Scoreboard(contest=contest, pool=pool) for pool in Pool.values)
    return contest
