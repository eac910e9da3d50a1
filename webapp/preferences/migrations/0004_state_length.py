from django.apps.registry import Apps
from django.db import migrations, models
from django.db.backends.base.schema import BaseDatabaseSchemaEditor
from django.db.models.functions import Length


def measure_states(apps: Apps, schema_editor: BaseDatabaseSchemaEditor) -> None:
    changes = apps.get_model("preferences", "Change").objects.using(schema_editor.connection.alias)
    changes.update(state_length=Length("state_before"))


class Migration(migrations.Migration):
    dependencies = [
        ("preferences", "0003_waiting"),
    ]

    operations = [
        migrations.AddField(
            model_name="change",
            name="state_length",
            field=models.PositiveIntegerField(default=0),
        ),
        migrations.AddIndex(
            model_name="change",
            index=models.Index(fields=["preferences", "undone", "id", "state_length"], name="steps_with_lengths"),
        ),
        migrations.RunPython(measure_states, migrations.RunPython.noop),
    ]
