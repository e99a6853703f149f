import pytest

from pylife.engine.compiled import loader
from pylife.engine.memory import BUDGET
from pylife.engine.plane import scheduler


@pytest.fixture(autouse=True)
def usual_budget(monkeypatch):
    """A test may set `BUDGET.size`: this puts it back."""
    monkeypatch.setattr(BUDGET, "size", 2**31)


@pytest.fixture
def in_numpy(monkeypatch):
    monkeypatch.setattr(loader, "loops", None)
    scheduler.forget()
    yield
    scheduler.forget()


@pytest.fixture(scope="module", params=["numpy", "compiled"])
def either_loops(request):
    """Runs a module's tests on each kind of inner loop."""
    if request.param == "compiled" and not loader.loops:
        pytest.skip("this needs the compiled loops")
    with pytest.MonkeyPatch.context() as patch:
        if request.param == "numpy":
            patch.setattr(loader, "loops", None)
        scheduler.forget()
        yield request.param
    scheduler.forget()
