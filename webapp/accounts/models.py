from typing import Any

from django.contrib.auth.models import AbstractUser
from django.db import models
from django.utils import timezone

from webapp.tokens import hashed


class User(AbstractUser):
    """A researcher, or the owner of the live home. `is_superuser` marks an administrator."""

    code_secret = models.CharField(max_length=32, blank=True)  # For an authenticator app.
    code_step = models.BigIntegerField(default=0)  # Of the last code accepted, so that none works twice.
    sign_outs = models.PositiveIntegerField(default=0)

    def save(self, *args: Any, **kwargs: Any) -> None:
        # A new password signs out other browsers in any case. Counting it tells a restore which password is newer.
        if self._password is not None:  # type: ignore[attr-defined]
            self.sign_outs += 1
        super().save(*args, **kwargs)

    @property
    def identity(self) -> str:
        """The same in every backup. A later account may have this one's name or number."""
        return hashed(f"{self.username} {self.date_joined.timestamp()}")

    def get_session_auth_hash(self) -> str:
        return f"{super().get_session_auth_hash()}.{self.sign_outs}"

    def sign_out_everywhere(self) -> None:
        User.objects.filter(pk=self.pk).update(sign_outs=models.F("sign_outs") + 1)


class Invitation(models.Model):
    """A link that creates one account."""

    token_hash = models.CharField(max_length=64, unique=True)
    for_administrator = models.BooleanField(default=False)
    expires = models.DateTimeField()

    def __str__(self) -> str:
        return f"Invitation until {self.expires:%Y-%m-%d}"


class Notice(models.Model):
    """An invitation or a warning, shown until it is dismissed."""

    user = models.ForeignKey(User, models.CASCADE, related_name="notices")
    text = models.TextField()
    path = models.CharField(max_length=200)
    created = models.DateTimeField(default=timezone.now)

    class Meta:
        ordering = ["pk"]

    def __str__(self) -> str:
        return self.text


class ApiToken(models.Model):
    """Lets a researcher's program export their studies."""

    user = models.ForeignKey(User, models.CASCADE, related_name="tokens")
    token_hash = models.CharField(max_length=64, unique=True)
    created = models.DateTimeField(default=timezone.now)

    class Meta:
        ordering = ["pk"]

    def __str__(self) -> str:
        return f"Token {self.pk}"


class Allowance(models.Model):
    """How much of a rate limit is used. The key is a keyed hash, and the row is deleted when its time is over."""

    key = models.CharField(max_length=40, primary_key=True)
    used = models.PositiveIntegerField(default=0)
    ends = models.DateTimeField(db_index=True)

    def __str__(self) -> str:
        return self.key


class SentForm(models.Model):
    """The latest form that a browser sent, kept briefly so that a repeat of it does not act again."""

    browser = models.CharField(max_length=64, primary_key=True)
    fingerprint = models.CharField(max_length=64)
    reply = models.TextField()  # Encrypted. It is empty while the view is at work.
    ends = models.DateTimeField(db_index=True)

    def __str__(self) -> str:
        return self.browser


class Revocation(models.Model):
    """Something that a person took back, so that restoring an older backup does not bring it back."""

    # Such as the hash of a link or a token, the random name of a participant, or the identity of an account.
    key = models.CharField(max_length=64, primary_key=True)
    replaced_by = models.CharField(max_length=64, blank=True)  # The hash of the new link, if there is one.

    def __str__(self) -> str:
        return self.key

    @classmethod
    def record(cls, key: str, replaced_by: str = "") -> None:
        cls.objects.get_or_create(key=key, defaults={"replaced_by": replaced_by})
