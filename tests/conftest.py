import os

import pytest

# Tiny models gain nothing from threads, and on a busy machine those wait on each other for minutes.
os.environ["OMP_NUM_THREADS"] = "1"


@pytest.fixture(autouse=True)
def private_folders(tmp_path_factory, monkeypatch):
    """No test reads the user's settings or touches their cache."""
    home = tmp_path_factory.mktemp("home")
    monkeypatch.setenv("SAPFLOW_CACHE_DIR", str(home / "cache"))
    monkeypatch.setenv("XDG_CONFIG_HOME", str(home / "config"))
    monkeypatch.setenv("TMPDIR", str(home))


@pytest.hookimpl(wrapper=True)
def pytest_runtest_makereport():
    report = yield
    if report.skipped and os.environ.get("SAPFLOW_NO_SKIPS"):
        report.outcome, report.longrepr = "failed", f"Skips are failures here: {report.longrepr[-1]}"
    return report
