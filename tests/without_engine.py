"""A pytest plugin for a server-only install: it skips each test that needs the embedded engine."""

import pytest

REASON = "needs the embedded engine"
# These need it in a child process, whose import error cannot be seen from here.
IN_A_CHILD = {"test_an_interrupted_download_is_not_used_and_resumes"}


def pytest_runtest_setup(item):
    if item.get_closest_marker("model") or item.originalname in IN_A_CHILD:
        pytest.skip(REASON)


def _lacks_engine(error):
    if error is None:
        return False
    missing = isinstance(error, ModuleNotFoundError) and error.name == "llama_cpp"
    return missing or _lacks_engine(error.__cause__ or error.__context__)


@pytest.hookimpl(wrapper=True)
def pytest_runtest_makereport(item, call):
    report = yield
    if report.failed and call.excinfo and _lacks_engine(call.excinfo.value):
        report.outcome, report.longrepr = "skipped", (str(item.path), item.location[1] + 1, REASON)
    return report
