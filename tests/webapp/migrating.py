from django.db import connection
from django.db.migrations.executor import MigrationExecutor


def migrate_again(app, back_to):
    """Take an app back to an earlier migration, and bring every app up to date."""
    MigrationExecutor(connection).migrate([(app, back_to)])
    executor = MigrationExecutor(connection)
    executor.migrate(executor.loader.graph.leaf_nodes())
