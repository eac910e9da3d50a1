import gc

import pytest
from hypothesis import HealthCheck, settings

from tests.samples import as_csv, planted_rows

settings.register_profile(
    "seeded", derandomize=True, database=None, deadline=None, max_examples=60, suppress_health_check=list(HealthCheck)
)
settings.load_profile("seeded")

# Files that take most of a minute, or more. One that began last would leave the other test processes idle.
SLOW_FILES = {
    "tests/webapp/hosting/test_backups.py",
    "tests/webapp/hosting/test_installing.py",
    "tests/webapp/hosting/test_production.py",
    "tests/webapp/hosting/test_serving.py",
    "tests/webapp/management/test_commands.py",
    "tests/webapp/studies/test_rehearsal.py",
    "tests/webapp/studies/test_under_load.py",
    "tests/webapp/test_access.py",
}


@pytest.hookimpl(trylast=True)
def pytest_collection_modifyitems(items):
    """Start the slow files first. The sort is stable, so pytest-django's order stays within each file."""
    items.sort(key=lambda item: item.nodeid.partition("::")[0] not in SLOW_FILES)


def pytest_collection_finish():
    # Every full collection of garbage would otherwise walk all that the tests import, and statsmodels asks for many.
    gc.freeze()


@pytest.fixture
def planted_file(tmp_path):
    path = tmp_path / "planted.csv"
    path.write_text(as_csv(planted_rows()))
    return path
