"""Tables that the shared machinery keeps.

Those with the app label `accounts` are created by that app's migrations.
"""

from collections.abc import Iterable

from django.db import models


class Allowance(models.Model):
    """How many tries one client has used in one window of a rate limit. The row is deleted when the window ends."""

    # A keyed hash of the limit, the window and the client.
    key = models.CharField(max_length=40, primary_key=True)
    used = models.PositiveIntegerField(default=0)
    ends = models.DateTimeField(db_index=True)

    class Meta:
        app_label = "accounts"

    def __str__(self) -> str:
        return self.key


class SentForm(models.Model):
    """The latest form that a browser sent, kept briefly so that a repeat of it does not act again."""

    # `webapp.common.repeated_posts.Submission` computes both hashes.
    browser = models.CharField(max_length=64, primary_key=True)
    fingerprint = models.CharField(max_length=64)
    reply = models.TextField()  # Encrypted. It is empty while the view is at work.
    ends = models.DateTimeField(db_index=True)

    class Meta:
        app_label = "accounts"

    def __str__(self) -> str:
        return self.browser


class Revocation(models.Model):
    """Something that a person took back, so that restoring an older backup does not bring it back."""

    # Such as the hash of a link or a token, the random name of a participant, or the identity of an account.
    key = models.CharField(max_length=64, primary_key=True)
    replaced_by = models.CharField(max_length=64, blank=True)  # The hash of the new link, if there is one.

    class Meta:
        app_label = "accounts"

    def __str__(self) -> str:
        return self.key

    @classmethod
    def record(cls, key: str, replaced_by: str = "") -> None:
        """Record that `key` is revoked. An earlier record of it stays as it is."""
        cls.objects.get_or_create(key=key, defaults={"replaced_by": replaced_by})


class LinkEntry(models.Model):
    """One thing that a person's private link opens. A link is nothing but its entries.

    An entry names the thing by the hash of its own token, so it ends with that token. Several links can hold the same
    thing, as when one domain's settings were shared, and none of them reaches what else the others hold.
    """

    link_hash = models.CharField(max_length=64)
    owner_hash = models.CharField(max_length=64, db_index=True)  # That of an `Owned` row.

    class Meta:
        constraints = [models.UniqueConstraint(fields=["link_hash", "owner_hash"], name="one_entry_for_each_thing")]

    def __str__(self) -> str:
        return f"Link entry {self.pk}"

    @classmethod
    def add(cls, link_hash: str, owner_hashes: Iterable[str]) -> None:
        """Let a link open the rows with these hashes, if it does not already."""
        entries = [LinkEntry(link_hash=link_hash, owner_hash=owner_hash) for owner_hash in owner_hashes]
        LinkEntry.objects.bulk_create(entries, ignore_conflicts=True)

    @classmethod
    def select_owner_hashes(cls, link_hash: str) -> "models.QuerySet[LinkEntry, str]":
        return cls.objects.filter(link_hash=link_hash).values_list("owner_hash", flat=True)
