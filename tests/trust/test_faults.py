"""Quick versions of tests/benchmarks/faults.py."""

from tests.trust.storm import Storm


def test_killing_the_server_in_play_loses_and_doubles_nothing(site):
    audit = Storm(site, ["wheel", "therion"]).blow(kills=2)
    assert audit.actions >= 6
    assert (audit.lost, audit.doubled, audit.wrong_replies) == (0, 0, {})


def test_concurrent_repeated_and_late_answers_each_count_once(site):
    audit = Storm(site, ["wheel", "therion"]).blow(answers=200)
    assert min(audit.replies["first", 204], audit.replies["late", 409]) >= 45
    assert (audit.lost, audit.doubled, audit.wrong_replies) == (0, 0, {})
