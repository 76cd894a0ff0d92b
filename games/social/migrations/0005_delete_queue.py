from django.db import migrations


class Migration(migrations.Migration):
    dependencies = [("social", "0004_phrases")]

    operations = [migrations.DeleteModel(name="Queue")]
