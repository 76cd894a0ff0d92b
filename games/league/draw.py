"""Monday's draw, in short steps. Each reads the waiting list afresh, so it is safe to repeat."""

from collections import defaultdict
from collections.abc import Sequence
from datetime import timedelta

from django.conf import settings
from django.db.models import OuterRef, Subquery
from django.db.models.functions import Coalesce
from django.utils import formats, timezone, translation
from django.utils.translation import gettext as _

from accounts.models import Block, User
from accounts.notifications import inbox
from accounts.notifications.models import Notification
from chinchon_site.core.transactions import BATCH, repeat, write_transaction
from games.league import grouping
from games.league.models import Application, next_draw
from games.lobby import company
from games.lobby.terms import Terms
from games.models import DAY, USUAL_AT_ONCE, Vacation
from games.rankings.models import ALL_TIME, Rating
from games.rankings.skill import new_rating
from games.tournaments import rounds, running
from games.tournaments.formats.fixtures import LEAGUE
from games.tournaments.models import TABLE_TERMS, Entrant, Tournament, Wakeup

# Private, so that thousands of groups and their games stay off the public lists.
TERMS = Terms(turn_seconds=DAY, at_once=USUAL_AT_ONCE, rated=True, private=True)
# A step looks at this many players, which is enough to even out the last groups.
WINDOW = grouping.LARGEST_GROUP**2
# If the draw is killed while opening a group's tables, the tournaments' job takes over after this.
TAKEOVER = timedelta(minutes=1)


def step() -> bool:
    """Deals with the best-rated player whose draw is due. Returns false if there is none."""
    repeat(_copy_ratings)
    drawn = Application.objects.filter(rating__isnull=False).order_by("-rating", "user")
    if not (window := list(drawn.select_related("user")[:WINDOW])):
        return False
    ids = [each.pk for each in window]
    on_vacation = Vacation.objects.filter(user__in=ids, ends_at__gt=timezone.now())
    if unfit := [each.pk for each in window if each.user.is_program or not each.user.is_active]:
        with write_transaction():
            Application.objects.filter(pk__in=unfit).delete()
    elif away := list(on_vacation.values_list("user", flat=True)):
        _postpone(away)
    elif group := _group_of_the_first(window):
        _start(group)
    else:
        _postpone(ids[:1])
    return True


def _copy_ratings() -> bool:
    """An index can then give the order, and games that end during the draw do not change it."""
    due = Application.objects.filter(rating=None, draw_at__lte=timezone.now())
    if batch := list(due.values_list("pk", flat=True)[:BATCH]):
        own = Rating.objects.filter(user=OuterRef("pk"), period=ALL_TIME).values("points")
        rating = Coalesce(Subquery(own), new_rating(0, ALL_TIME).points)
        with write_transaction():
            _lock(batch)
            due.filter(pk__in=batch).update(rating=rating)
    return bool(batch)


def _group_of_the_first(window: Sequence[Application]) -> list[int]:
    ids, blocks = [each.pk for each in window], defaultdict[int, set[int]](set)
    among_them = Block.objects.filter(user__in=ids, target__in=ids)
    for one, other in among_them.values_list("user", "target"):
        blocks[one].add(other)
        blocks[other].add(one)
    seniority = [each.pk for each in sorted(window, key=lambda each: each.entered_at)]
    return next((group for group in grouping.split(ids, blocks, seniority) if ids[0] in group), [])


def _lock(ids: Sequence[int]) -> list[str]:
    """An application changes only under its account's lock. Returns their languages."""
    return list(User.objects.locking().filter(pk__in=ids).values_list("language", flat=True))


def _postpone(ids: Sequence[int]) -> None:
    with write_transaction():
        _lock(ids)
        drawn = Application.objects.filter(pk__in=ids, rating__isnull=False)
        people = list(drawn.values_list("pk", flat=True))
        drawn.update(rating=None, draw_at=next_draw(), postponed=True)
        kind = Notification.Type.LEAGUE_POSTPONED
        inbox.post(
            [inbox.NewNotification(pk, kind, "", slow=True, link="/league/") for pk in people]
        )


def _start(ids: Sequence[int]) -> None:
    """Opens the tables too, so that live tournaments never wait in their job behind the draw."""
    with write_transaction():
        languages = _lock(ids)
        drawn = Application.objects.filter(pk__in=ids, rating__isnull=False)
        if drawn.count() < len(ids) or company.objection(ids):
            return  # Something has changed meanwhile, so the next step chooses again.
        drawn.delete()
        group = Tournament(
            name=_name(languages),
            format=LEAGUE,
            seats=TERMS.seats,
            rule_values=TERMS.rules.to_dict(),
            **{name: getattr(TERMS, name) for name in TABLE_TERMS},
        )
        rounds.begin(group)
        group.save(force_insert=True)
        Entrant.objects.bulk_create(Entrant(tournament=group, user_id=pk) for pk in ids)
        takeover = Wakeup.objects.create(tournament=group, due_at=timezone.now() + TAKEOVER)
    running.advance(group)
    with write_transaction():
        takeover.delete()


def _name(languages: Sequence[str]) -> str:
    """In the group's language, or in the site's if it has several."""
    with translation.override(languages[0] if len({*languages}) == 1 else settings.LANGUAGE_CODE):
        day = formats.date_format(next_draw() - timedelta(weeks=1), "SHORT_DATE_FORMAT")
        return _("League %(day)s") % {"day": day}
