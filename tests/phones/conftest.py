import pytest

from tests.end_to_end.conftest import dy73  # noqa: F401
from tests.server.hosting.door_server import WebServer


@pytest.fixture
def web(tmp_path):
    with WebServer(tmp_path / "data", seed=5) as server:
        yield server


@pytest.fixture
def phone(browser, closing):
    """Makes phones, each with a storage of its own."""
    from tests.phone import Phone

    return lambda *size, **more: closing(Phone(browser, *size, **more))
