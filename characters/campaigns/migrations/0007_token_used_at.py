from django.db import migrations, models


class Migration(migrations.Migration):
    dependencies = [
        ("campaigns", "0006_receipt"),
    ]

    operations = [
        migrations.AlterField(
            model_name="personaltoken",
            name="used",
            field=models.DateTimeField(blank=True, null=True),
        ),
    ]
