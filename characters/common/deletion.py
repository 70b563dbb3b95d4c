"""Deleting that can be taken back. A deleted row stays, and its default manager passes over it."""

from typing import TypeVar

from django.contrib import messages
from django.db import models
from django.http import HttpRequest
from django.utils import timezone

RowT = TypeVar("RowT", bound=models.Model)


class Deletable(models.Model):
    """Each subclass has an `Undeleted` manager as `objects`, and a plain one as `with_deleted`."""

    deleted = models.DateTimeField(null=True, blank=True, editable=False)

    class Meta:
        abstract = True

    def discard(self) -> None:
        self.deleted = timezone.now()
        self.save(update_fields=["deleted"])

    def restore(self) -> None:
        self.deleted = None
        self.save(update_fields=["deleted"])


class Undeleted(models.Manager[RowT]):
    mark = "deleted"
    """The field that is set once a row is deleted. It can be that of a row that it is part of."""

    def get_queryset(self) -> models.QuerySet[RowT]:
        return super().get_queryset().filter(**{self.mark: None})


def offer_undo(request: HttpRequest, thing: object, address: str) -> None:
    """The next page says that it is deleted, with a button that posts to the address."""
    messages.success(request, f"{thing} is deleted.", extra_tags=address)
