"""What happens here when an account is opened, signed out of, merged or closed."""

from typing import Any

from django.contrib.auth.signals import user_logged_out
from django.db.models.signals import post_save
from django.dispatch import receiver
from django.http import HttpRequest

from accounts.models import User
from accounts.notifications import endpoints, preferences
from accounts.notifications.inbox import locked
from accounts.notifications.models import Announcement, Inbox
from accounts.services.signals import account_closing, guest_adopted, time_zone_saved
from chinchon_site.core.transactions import delete_batch


@receiver(post_save, sender=User)
def open_inbox(instance: User, created: bool, raw: bool, **kwargs: Any) -> None:
    if created and not raw:
        Inbox.objects.create(user=instance)


@receiver(user_logged_out)
def stop_pushing_here(request: HttpRequest, user: User | None, **kwargs: Any) -> None:
    if user and (device := endpoints.of_browser(request.session, user.pk)):
        endpoints.remove(device)


@receiver(time_zone_saved)
def move_held_deliveries(user: User, **kwargs: Any) -> None:
    preferences.reconsider_held(user.pk)


@receiver(guest_adopted)
def name_successor(guest: User, user: User, **kwargs: Any) -> None:
    Inbox.objects.filter(user=guest).update(successor=user)
    Announcement.objects.filter(about=guest).update(about=user)


@receiver(account_closing)
def erase_inbox(user: User, **kwargs: Any) -> bool:
    with locked(user.pk) as inbox:
        # A closed row stays, so that notifications from the person's last games are discarded.
        blank = Inbox(user=user, closed=True, mail=Inbox.Mail.OFF, push=False)
        blank.successor_id = inbox.successor_id
        blank.save()
        inbox.deliveries.filter(due_at__isnull=False).delete()
        tables = (inbox.deliveries, inbox.endpoints, inbox.notifications)
        return any(delete_batch(rows.all()) for rows in tables)
