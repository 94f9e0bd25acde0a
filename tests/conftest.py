import os

import pytest

from tests.serving import RunningBridge


def pytest_addoption(parser):
    parser.addoption("--long", action="store_true", help="Run the crash, fuzz, secrecy and strength tests in full.")
    parser.addoption("--scene", metavar="FILE", help="Shoot and charge in Foundry on the walls of this exported scene.")


@pytest.fixture
def long(request):
    return request.config.getoption("--long")


@pytest.fixture
def bridge(tmp_path):
    """A real bridge with no games, for this test alone."""
    with RunningBridge(tmp_path / "data") as running:
        yield running


@pytest.fixture(scope="session")
def shared_bridge(tmp_path_factory):
    """A real bridge for tests that keep to a table of their own."""
    with RunningBridge(tmp_path_factory.mktemp("data")) as running:
        yield running


def pytest_sessionfinish(session):
    """In CI a skip means that something was not installed, and so was not tested."""
    reporter = session.config.pluginmanager.get_plugin("terminalreporter")
    if os.environ.get("CI") and reporter and reporter.stats.get("skipped"):
        session.exitstatus = pytest.ExitCode.TESTS_FAILED
