"""What is read from one campaign's rows belongs to that campaign."""


def test_two_campaigns_never_share_a_sheet(skirmish):
    one, other = skirmish("therion"), skirmish("therion")
    ours, theirs = one.loaded.sheets, other.loaded.sheets
    assert ours.keys() == theirs.keys() != set()
    assert not any(ours[digest] is theirs[digest] for digest in ours)
