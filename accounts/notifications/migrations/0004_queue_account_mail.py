from typing import Any

from django.db import migrations


def queue_waiting_mail(apps: Any, editor: Any) -> None:
    delivery = apps.get_model("notifications", "Delivery")
    for mail in apps.get_model("accounts", "PendingMail").objects.all():
        delivery.objects.create(
            inbox_id=mail.user_id, channel="mail", account_mail=mail, due_at=mail.due_at
        )


class Migration(migrations.Migration):
    dependencies = [("notifications", "0003_account_mail_and_links")]
    operations = [migrations.RunPython(queue_waiting_mail)]
