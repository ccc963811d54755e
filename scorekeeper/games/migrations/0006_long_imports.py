from django.db import migrations, models


class Migration(migrations.Migration):
    dependencies = [
        ("games", "0005_link_rematches"),
    ]

    operations = [
        migrations.CreateModel(
            name="ImportProgress",
            fields=[
                ("browser", models.CharField(max_length=22, primary_key=True, serialize=False)),
                ("storing", models.BooleanField(default=False)),
                ("done", models.PositiveIntegerField(default=0)),
                ("games", models.PositiveIntegerField(default=0)),
                ("noted", models.DateTimeField(auto_now=True)),
            ],
        ),
        migrations.AddField(
            model_name="storedgame",
            name="arriving",
            field=models.DateTimeField(null=True),
        ),
    ]
