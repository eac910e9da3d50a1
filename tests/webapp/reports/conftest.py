import random
from types import SimpleNamespace

import numpy as np
import pytest

from surveys.participation import enrolment


@pytest.fixture(autouse=True)
def seeded_enrolment(monkeypatch):
    """Bots get the same names, conditions and scenarios each time, so that their answers give the same figures."""
    chance = random.Random(0)
    generator = np.random.default_rng(0)
    secrets = SimpleNamespace(choice=chance.choice, token_hex=lambda length: chance.randbytes(length).hex())
    numpy = SimpleNamespace(frombuffer=np.frombuffer, random=SimpleNamespace(default_rng=lambda: generator))
    monkeypatch.setattr(enrolment, "secrets", secrets)
    monkeypatch.setattr(enrolment, "np", numpy)
