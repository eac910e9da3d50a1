import uuid

import django.db.models.deletion
from django.db import migrations, models

import webapp.jobs.models


class Migration(migrations.Migration):
    dependencies = [
        ("homes", "0001_initial"),
        ("preferences", "0003_waiting"),
    ]

    operations = [
        migrations.CreateModel(
            name="HomeCheck",
            fields=[
                ("id", models.UUIDField(default=uuid.uuid4, primary_key=True, serialize=False)),
                (
                    "status",
                    models.CharField(
                        choices=[
                            ("queued", "Waiting for a worker"),
                            ("running", "Learning"),
                            ("done", "Finished"),
                            ("failed", "Failed"),
                            ("cancelled", "Cancelled"),
                        ],
                        db_index=True,
                        default="queued",
                        max_length=10,
                    ),
                ),
                ("lease_ends", models.DateTimeField(default=webapp.jobs.models.fresh_lease)),
                ("attempt", models.PositiveIntegerField(default=0)),
                ("progress", models.FloatField(default=0)),
                ("error", models.TextField(blank=True)),
                ("language", models.CharField(max_length=20)),
                ("report_fingerprint", models.CharField(max_length=64)),
                ("situations_fingerprint", models.CharField(max_length=64)),
                ("report", models.TextField(blank=True)),
                ("situations", models.TextField(blank=True)),
                (
                    "home",
                    models.ForeignKey(
                        on_delete=django.db.models.deletion.CASCADE, related_name="checks", to="homes.storedhome"
                    ),
                ),
                (
                    "household",
                    models.ForeignKey(
                        null=True,
                        on_delete=django.db.models.deletion.CASCADE,
                        related_name="+",
                        to="preferences.storedpreferences",
                    ),
                ),
            ],
            options={
                "constraints": [
                    models.UniqueConstraint(fields=("home", "report_fingerprint"), name="one_check_for_each_state")
                ],
            },
        ),
    ]
