import os
from pathlib import Path

import pytest

from smarthome.execution.process import start_home_assistant


@pytest.fixture(scope="session")
def python():
    path = os.environ.get("PRIVET_TEST_HOME_ASSISTANT")
    return Path(path) if path else pytest.skip("It needs a real Home Assistant: make test-home-assistant")


@pytest.fixture(scope="session")
def home_assistant(python):
    with start_home_assistant(python) as process:
        yield process
