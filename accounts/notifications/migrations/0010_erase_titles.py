from typing import Any

from django.db import migrations

BATCH = 500


def erase_titles(apps: Any, editor: Any) -> None:
    """Titles are now looked up, and some of these copies are of titles that were erased."""
    notifications = apps.get_model("notifications", "Notification").objects
    titled = notifications.filter(details__has_key="title").order_by("pk").only("details")
    last = 0
    while batch := list(titled.filter(pk__gt=last)[:BATCH]):
        for notification in batch:
            del notification.details["title"]
        notifications.bulk_update(batch, ["details"])
        last = batch[-1].pk


class Migration(migrations.Migration):
    dependencies = [("notifications", "0009_successor")]
    operations = [migrations.RunPython(erase_titles)]
