from django.db import migrations, models


class Migration(migrations.Migration):
    dependencies = [("campaigns", "0004_personal_token")]

    operations = [
        migrations.AddField(
            model_name="user", name="is_co_gm", field=models.BooleanField(default=False)
        ),
    ]
