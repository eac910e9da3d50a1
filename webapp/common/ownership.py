"""What a visitor owns without an account: it is reached by a token, and deleted when long unused."""

import logging
from datetime import date, timedelta
from typing import ClassVar, Self

from django.conf import settings
from django.contrib.auth.models import AbstractBaseUser, AnonymousUser
from django.db import DatabaseError, models, transaction
from django.db.models import Q, QuerySet
from django.utils import timezone

from webapp.common.models import LinkEntry, Revocation
from webapp.common.secure_delete import overwrite_traces
from webapp.common.tokens import hash_token

logger = logging.getLogger(__name__)

# A row that no account has claimed expires when it has not been used for this long.
KEPT_UNUSED = timedelta(days=365)


class Owned(models.Model):
    """A row that belongs to whoever holds its token. `webapp.common.private_links` handles that token in browsers."""

    # The foreign keys that a lookup fetches in the same query.
    SELECT_RELATED: ClassVar[tuple[str, ...]] = ()

    owner_hash = models.CharField(max_length=64, unique=True)
    # An account that has claimed the row reaches it without the token, and keeps it from expiring.
    account = models.ForeignKey(settings.AUTH_USER_MODEL, models.SET_NULL, null=True, related_name="+")
    last_used = models.DateField(default=timezone.localdate, db_index=True)

    class Meta:
        abstract = True

    @classmethod
    def select_kept(cls) -> QuerySet[Self]:
        """Select the rows that have not expired."""
        is_recent = Q(last_used__gte=timezone.localdate() - KEPT_UNUSED)
        is_claimed = Q(account__isnull=False)
        rows = cls._default_manager.filter(is_recent | is_claimed)
        if cls.SELECT_RELATED:
            return rows.select_related(*cls.SELECT_RELATED)
        return rows

    @classmethod
    def find_and_mark_used(cls, **lookups: object) -> Self | None:
        """Return the row that matches, unless it has expired, and record that it was used today."""
        row = cls.select_kept().filter(**lookups).first()
        if row:
            row.mark_used()
        return row

    @classmethod
    def erase_expired(cls) -> None:
        expired = cls._default_manager.filter(last_used__lt=timezone.localdate() - KEPT_UNUSED, account=None)
        LinkEntry.objects.filter(owner_hash__in=expired.values("owner_hash")).delete()
        deleted_count, _by_model = expired.delete()
        if deleted_count:
            overwrite_traces()

    @property
    def expires(self) -> date:
        """The last day on which the row is kept, if it is neither used again nor claimed."""
        return self.last_used + KEPT_UNUSED

    def is_claimed_by(self, user: AbstractBaseUser | AnonymousUser) -> bool:
        return user.is_authenticated and self.account_id == user.pk

    @transaction.atomic
    def erase(self) -> None:
        """Delete the row and overwrite its traces. Restoring an older backup does not bring it back."""
        self._revoke_link(replaced_by="")
        self.delete()
        overwrite_traces()

    @transaction.atomic
    def replace_token(self, token: str) -> None:
        """Make `token` the owner's token. The old one and every link that held it end, even after a restore."""
        new_hash = hash_token(token)
        self._revoke_link(replaced_by=new_hash)
        self._select_own_row().update(owner_hash=new_hash)

    def mark_used(self) -> None:
        """Record that the row was used today, which puts off its expiry."""
        today = timezone.localdate()
        if self.last_used == today:
            return
        try:
            self._select_own_row().update(last_used=today)
        except DatabaseError:
            # Reading must go on when nothing can be written, as on a full disk. The next use tries again.
            logger.exception("The day of use could not be written.")
        else:
            self.last_used = today

    def _revoke_link(self, replaced_by: str) -> None:
        # The hash is read again, since another tab may have replaced the token or deleted the row meanwhile.
        current_hash = self._select_own_row().select_for_update().values_list("owner_hash", flat=True).first()
        if current_hash is not None and current_hash != replaced_by:
            Revocation.record(current_hash, replaced_by)
            LinkEntry.objects.filter(owner_hash=current_hash).delete()

    def _select_own_row(self) -> QuerySet[Self]:
        return type(self)._default_manager.filter(pk=self.pk)
