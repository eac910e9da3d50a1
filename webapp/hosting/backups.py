"""Back up the database into a file, and restore it from one.

A backup is a SQLite database, whichever database it came from. It is opened as a second connection, migrated to the
same schema as the database, and then copied to or from row by row. Each copy is one transaction, so a backup holds one
moment, and a restore happens whole or not at all.
"""

import os
import shutil
from collections.abc import Iterator
from contextlib import contextmanager
from itertools import islice
from pathlib import Path
from tempfile import TemporaryDirectory
from typing import NamedTuple

from django.apps import apps
from django.conf import settings
from django.core.management import call_command
from django.core.management.color import no_style
from django.db import DEFAULT_DB_ALIAS, DatabaseError, connection, connections, transaction
from django.db.migrations.executor import MigrationExecutor
from django.db.migrations.recorder import MigrationRecorder
from django.db.models import Model
from django.db.utils import ConnectionHandler

from recommender.base.errors import InputError
from recommender.base.progress import Progress, ignore_progress
from webapp.administration import revocations
from webapp.administration.state_before_restore import StateBeforeRestore
from webapp.common.secure_delete import overwrite_traces
from webapp.preferences.catalog import load_built_in

# The name of the connection to the backup's file.
BACKUP_ALIAS = "backup"
# Sessions, counts of tries and sent forms are signed with the secret key, which is not in a backup.
# An exported file is kept only for minutes, and a restore must not bring back one that was erased.
# A request for a data set matters only to the page that waits for it.
EXCLUDED_MODELS = (
    "sessions.Session",
    "accounts.Allowance",
    "accounts.SentForm",
    "studies.ExportJob",
    "studies.DataSetJob",
)
# Every other row belongs to one of these, or ships with Privet. Without any of them, an installation is empty.
ROOT_MODELS = ("accounts.User", "preferences.StoredPreferences", "homes.StoredHome", "surveys.Study")
# One row of these can be many megabytes, so they are copied one at a time.
LARGE_MODELS = ("lab.Upload", "lab.DataSet", "lab.Candidate", "homes.StoredHome", "homes.HomeCheck")
ROWS_IN_A_BATCH = 1000
# A SQLite file that has not had this migration is some other program's.
FIRST_MIGRATION = ("preferences", "0001_initial")

Counts = dict[str, int]
# The label of an app, and the name of one of its migrations.
MigrationKey = tuple[str, str]


class RestoreSummary(NamedTuple):
    rows: int
    taken_back: Counts  # What the replaced database knew to be revoked, by kind.


def describe_database() -> str:
    """Name the database for a message, as in "the SQLite database /srv/privet.sqlite3"."""
    return f"the {connection.display_name} database {connection.settings_dict['NAME']}"


def back_up(path: Path, progress: Progress = ignore_progress) -> Counts:
    """Write a backup to a new file, which only its owner can read. Returns the number of rows of each model."""
    if path.exists():
        raise InputError(f"{path} exists already. Choose another name.")
    if not os.access(path.parent, os.W_OK):
        raise InputError(f"The folder {path.parent} does not exist, or cannot be written to.")
    applied_migrations = set(MigrationRecorder(connection).applied_migrations())
    if not applied_migrations:
        raise InputError("There is nothing to back up. Check PRIVET_DATA_DIR and DATABASE_URL.")

    # The file gets its name only when it is whole, so a backup that fails leaves nothing that looks like one.
    with TemporaryDirectory(dir=path.parent) as folder:
        unfinished = Path(folder, "draft")
        unfinished.touch(mode=0o600)
        with _connect_to_backup(unfinished):
            # The database may be a release behind this code, as just before an upgrade's migrations.
            models = _migrate_backup(applied_migrations, source_name="This database")
            with _read_snapshot(), transaction.atomic(using=BACKUP_ALIAS):
                counts = _copy_tables(models, DEFAULT_DB_ALIAS, BACKUP_ALIAS, progress)
        unfinished.rename(path)
    return counts


def restore(path: Path, replace: bool = False, progress: Progress = ignore_progress) -> RestoreSummary:
    """Replace all data with a backup's, except that what people have taken back stays taken back.

    Unless `replace` is set, the installation must be empty.
    """
    with TemporaryDirectory(dir=settings.DATA_DIR) as folder:
        # An older backup must be migrated first. That is done to a copy, so that the file stays as it is.
        working_copy = Path(folder, "copy")
        shutil.copyfile(path, working_copy)
        with _connect_to_backup(working_copy):
            models = _upgrade_backup(path)
            call_command("migrate", verbosity=0, interactive=False)
            with transaction.atomic():
                if not replace and _holds_data():
                    raise InputError("This Privet holds data already. Back it up, then add --replace to overwrite it.")
                return _replace_all_rows(models, progress)


def _holds_data() -> bool:
    return any(apps.get_model(label)._base_manager.exists() for label in ROOT_MODELS)


def _replace_all_rows(models: list[type[Model]], progress: Progress) -> RestoreSummary:
    """Empty the database and fill it from the backup. This must run in a transaction."""
    tables = [model._meta.db_table for model in models]
    # Nothing may be written between reading the state and replacing it, or a withdrawal could be forgotten. On SQLite
    # the transaction holds the only write lock already.
    if connection.vendor == "postgresql":
        quoted_tables = [connection.ops.quote_name(table) for table in tables]
        _execute([f"LOCK TABLE {', '.join(quoted_tables)}"])
    state_before = StateBeforeRestore.read()

    _execute(connection.ops.sql_flush(no_style(), tables, reset_sequences=True))
    counts = _copy_tables(models, BACKUP_ALIAS, DEFAULT_DB_ALIAS, progress)
    # The rows came with their own primary keys, so new ones must be numbered from above those.
    _execute(connection.ops.sequence_reset_sql(no_style(), models))
    load_built_in()

    taken_back = revocations.carry_over(state_before)
    overwrite_traces()
    return RestoreSummary(sum(counts.values()), taken_back)


def _upgrade_backup(path: Path) -> list[type[Model]]:
    """Check the opened backup and apply every migration of this release to it. `path` names it in messages."""
    refusal = InputError(f"{path} is not a backup of Privet, or is damaged.")
    backup = connections[BACKUP_ALIAS]
    try:
        with backup.cursor() as cursor:
            findings = cursor.execute("PRAGMA quick_check").fetchall()
        applied_migrations = set(MigrationRecorder(backup).applied_migrations())
    except DatabaseError:
        raise refusal from None
    if findings != [("ok",)] or FIRST_MIGRATION not in applied_migrations:
        raise refusal

    known_migrations = set(MigrationExecutor(connection).loader.graph.nodes)
    # The backup's own are asked for too, so that one from a later release is noticed.
    return _migrate_backup(applied_migrations | known_migrations, source_name=str(path))


def _migrate_backup(wanted: set[MigrationKey], source_name: str) -> list[type[Model]]:
    """Apply those of the wanted migrations that the opened backup lacks. Returns its models as they then are."""
    executor = MigrationExecutor(connections[BACKUP_ALIAS])
    graph = executor.loader.graph
    unknown_migrations = wanted - set(graph.nodes)
    if unknown_migrations:
        raise InputError(f"{source_name} was written by a later version of Privet. Upgrade first.")

    plan = []
    for migration, is_backwards in executor.migration_plan(graph.leaf_nodes()):
        if (migration.app_label, migration.name) in wanted:
            plan.append((migration, is_backwards))
    project_state = executor.migrate(targets=[], plan=plan)
    return list(project_state.apps.get_models(include_auto_created=True))


def _copy_tables(models: list[type[Model]], source_alias: str, target_alias: str, progress: Progress) -> Counts:
    """Copy the models' rows. Their order does not matter, since foreign keys are checked when the transaction ends."""
    copied_models = [model for model in models if model._meta.label not in EXCLUDED_MODELS]
    counts = {}
    for done, model in enumerate(copied_models, start=1):
        counts[model._meta.label] = _copy_table(model, source_alias, target_alias)
        progress(done / len(copied_models))
    return counts


def _copy_table(model: type[Model], source_alias: str, target_alias: str) -> int:
    """Copy one model's rows in batches, and return how many there were."""
    batch_size = 1 if model._meta.label in LARGE_MODELS else ROWS_IN_A_BATCH
    rows = model._base_manager.using(source_alias).order_by("pk").iterator(chunk_size=batch_size)
    count = 0
    while batch := list(islice(rows, batch_size)):
        model._base_manager.using(target_alias).bulk_create(batch)
        count += len(batch)
    return count


def _execute(statements: list[str]) -> None:
    with connection.cursor() as cursor:
        for statement in statements:
            cursor.execute(statement)


@contextmanager
def _connect_to_backup(path: Path) -> Iterator[None]:
    """Make a SQLite file available under the backup's alias, though the settings do not name it."""
    # A handler fills in the defaults of a database's settings. It insists on a default database, even an empty one.
    databases = {DEFAULT_DB_ALIAS: {}, BACKUP_ALIAS: {"ENGINE": "django.db.backends.sqlite3", "NAME": path}}
    connections[BACKUP_ALIAS] = ConnectionHandler(databases).create_connection(BACKUP_ALIAS)
    try:
        yield
    finally:
        connections[BACKUP_ALIAS].close()
        del connections[BACKUP_ALIAS]


@contextmanager
def _read_snapshot() -> Iterator[None]:
    """Read every table as of one moment, while people go on answering.

    Django's own transaction will not do: on SQLite it takes the write lock, and on Postgres it sees later commits.
    """
    if connection.vendor == "sqlite":
        _execute(["BEGIN DEFERRED"])
    else:
        _execute(["BEGIN ISOLATION LEVEL REPEATABLE READ READ ONLY"])
    try:
        yield
    finally:
        _execute(["ROLLBACK"])
