from django.db import migrations, models


class Migration(migrations.Migration):
    dependencies = [("encounters", "0005_roll")]

    operations = [
        migrations.RenameModel("Ordeal", "WoundHistory"),
        migrations.RenameModel("Spoil", "Loot"),
        migrations.AlterField(
            "woundhistory",
            "encounter",
            models.ForeignKey(
                "encounters.encounter", models.CASCADE, related_name="wound_histories"
            ),
        ),
        migrations.AlterField(
            "loot",
            "encounter",
            models.ForeignKey("encounters.encounter", models.CASCADE, related_name="gifts"),
        ),
    ]
