import pytest

CHECKS = ("accounts", "clocks", "evening", "items", "leaks", "moves")
pytest.register_assert_rewrite(*(f"tests.stateful.{module}" for module in CHECKS))
