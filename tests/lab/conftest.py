import pytest

from combat.lab.workers import workers


@pytest.fixture(autouse=True, scope="package")
def _no_worker_outlives_the_tests():
    yield
    workers.close()
