"""How the roster tells and asks the apps above it, which it may not import."""

from django.dispatch import Signal

# Sent with `character` and `moved`, the new key of each of his renamed locations by its old one.
locations_renamed = Signal()
# Sent with `character`, who may have a new portrait or emblem.
face_changed = Signal()
# Sent with `member`. The reply is a `visibility.Fighting`.
fighting_asked = Signal()
