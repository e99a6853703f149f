import pytest

from pylife.engine.memory import BUDGET


@pytest.fixture(autouse=True)
def usual_budget(monkeypatch):
    """A test may set `BUDGET.size`: this puts it back."""
    monkeypatch.setattr(BUDGET, "size", 2**31)
