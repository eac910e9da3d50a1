from django.apps.registry import Apps
from django.db import migrations, models
from django.db.backends.base.schema import BaseDatabaseSchemaEditor


def note_the_present_owner(apps: Apps, schema_editor: BaseDatabaseSchemaEditor) -> None:
    alias = schema_editor.connection.alias
    if apps.get_model("live", "Link").objects.using(alias).exists():
        apps.get_model("live", "House").objects.using(alias).create()


class Migration(migrations.Migration):
    dependencies = [
        ("live", "0002_word_for_held"),
    ]

    operations = [
        migrations.CreateModel(
            name="House",
            fields=[
                ("id", models.BigAutoField(auto_created=True, primary_key=True, serialize=False, verbose_name="ID")),
            ],
        ),
        migrations.RemoveConstraint(
            model_name="applied",
            name="one_record_for_each_change",
        ),
        migrations.RemoveField(
            model_name="applied",
            name="link",
        ),
        migrations.AddField(
            model_name="link",
            name="since",
            field=models.DateTimeField(null=True),
        ),
        migrations.AddConstraint(
            model_name="applied",
            constraint=models.UniqueConstraint(fields=("key",), name="one_record_for_each_key"),
        ),
        migrations.RunPython(note_the_present_owner, migrations.RunPython.noop),
    ]
