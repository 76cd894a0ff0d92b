from django.db import migrations


class Migration(migrations.Migration):
    dependencies = [("accounts", "0001_initial"), ("notifications", "0004_queue_account_mail")]
    operations = [
        migrations.RemoveField("pendingmail", "attempts"),
        migrations.RemoveField("pendingmail", "due_at"),
    ]
