from django.db import transaction
from django.dispatch import Signal

# Sent with `campaign_id` once a change to who sits where, or how they play, is committed.
seats_changed = Signal()
# Sent with `campaign_id` once a session, token or password of one of its members has ended.
credential_lapsed = Signal()
# Sent with `campaign_id`, within the transaction, when every link into a campaign must stop.
links_revoked = Signal()
# Sent with `campaign`, `old` and `new`, within the transaction.
condition_renamed = Signal()
# Sent with `campaign` and the rules as they were `before`, within the transaction.
house_rules_changed = Signal()
# Sent with `campaign` and the new `names`, by the old ones casefolded, within the transaction.
checks_renamed = Signal()


def announce_seats(campaign_id: int) -> None:
    transaction.on_commit(lambda: seats_changed.send(sender=None, campaign_id=campaign_id))


def announce_lapse(campaign_id: int) -> None:
    transaction.on_commit(lambda: credential_lapsed.send(sender=None, campaign_id=campaign_id))
