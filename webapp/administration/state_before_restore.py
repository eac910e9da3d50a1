"""What the database knows of owners and of what they took back, read just before a backup replaces it."""

from dataclasses import dataclass
from typing import Any, NamedTuple, Self

from django.db import connection
from django.db.models import Model

from surveys.models import Member, Participation, Status, Study
from webapp.accounts.models import ApiToken, Invitation, User
from webapp.administration.revocation_signals import REVOCABLE_MODELS, Revocable, build_revocation_key
from webapp.common.models import LinkEntry, Revocation
from webapp.homes.models import StoredHome
from webapp.live.models import Applied, House, Link
from webapp.preferences.models import Contribution, Device, StoredPreferences

# What a visitor owns, and reaches by a private link.
OWNED_MODELS: tuple[type[StoredPreferences | StoredHome], ...] = (StoredPreferences, StoredHome)
# What decides who can sign in to an account, or reset its password.
CREDENTIAL_FIELDS = ("password", "email", "code_secret", "code_step", "sign_outs", "is_active")
# For each kind of database, the highest primary key that a table has ever handed out, even if its row is gone.
HIGHEST_ID_QUERIES = {
    "sqlite": "SELECT MAX(seq) FROM sqlite_sequence WHERE name = %s",
    "postgresql": "SELECT pg_sequence_last_value(pg_get_serial_sequence(%s, 'id'))",
}


class MembershipKey(NamedTuple):
    """Names one account's place in one study's team, in any backup."""

    study_key: str
    account_identity: str

    @classmethod
    def from_member(cls, member: Member) -> Self:
        return cls(member.study.key, member.user.identity)


@dataclass(frozen=True)
class StateBeforeRestore:
    """The facts of the replaced database that must outlast a restore.

    A primary key can mean different people in the two databases, so nobody is known by one. An account is known by its
    identity, a study by its key, and a visitor by the hash of their private link.
    """

    # For each revoked key, the hash of the link that replaced it, or an empty text.
    revocations: dict[str, str]
    # The token hashes of all devices, researchers and invitations.
    token_hashes: set[str]
    highest_ids: dict[type[Model], int]

    # For each account, the values of its credential fields.
    credentials: dict[str, dict[str, Any]]
    study_keys: set[str]
    roles: dict[MembershipKey, str]

    # The visitors who have settings, and those of them who gave their answers to research.
    settings_owners: set[str]
    contributors: set[str]
    # For each home or settings that an account has claimed, by the hash of its link, that account.
    claims: dict[str, str]
    # What each person's link opens, as pairs of the link's hash and a row's.
    link_entries: list[tuple[str, str]]

    live_link: Link | None
    has_house: bool
    applied_changes: list[Applied]

    @classmethod
    def read(cls) -> Self:
        members = Member.objects.select_related("study", "user")
        return cls(
            revocations=_read_revocations(),
            token_hashes=_read_token_hashes(),
            highest_ids={model: _read_highest_id(model) for model in REVOCABLE_MODELS},
            credentials={user.identity: _read_credentials(user) for user in User.objects.all()},
            study_keys=set(Study.objects.values_list("key", flat=True)),
            roles={MembershipKey.from_member(member): member.role for member in members},
            settings_owners=set(StoredPreferences.objects.values_list("owner_hash", flat=True)),
            contributors=set(Contribution.objects.values_list("preferences__owner_hash", flat=True)),
            claims=_read_claims(),
            link_entries=list(LinkEntry.objects.values_list("link_hash", "owner_hash")),
            live_link=Link.objects.select_related("owner").first(),
            has_house=House.objects.exists(),
            applied_changes=list(Applied.objects.all()),
        )

    def has_account(self, user: User) -> bool:
        return user.identity in self.credentials

    def find_newest_link(self, token_hash: str) -> str:
        """Follow a private link through each one that replaced it. The result is empty if its row was deleted."""
        while token_hash in self.revocations:
            token_hash = self.revocations[token_hash]
        return token_hash

    def once_held(self, row: Revocable) -> bool:
        """Tell whether the replaced database ever had this row of the backup.

        The backup can be the newer of the two, and then a row that only it has is new, not revoked. Release 0.1.0 kept
        no record of deletes, so the row's primary key must tell too: one that was never handed out here is newer.
        """
        if build_revocation_key(row) in self.revocations:
            return True
        return bool(row.pk <= self.highest_ids[type(row)])


def _read_revocations() -> dict[str, str]:
    revocations = dict(Revocation.objects.values_list("key", "replaced_by"))
    # Release 0.1.0 recorded a withdrawal only in the person's row.
    for name in Participation.objects.filter(status=Status.WITHDRAWN).values_list("name", flat=True):
        revocations[name] = ""
    return revocations


def _read_token_hashes() -> set[str]:
    token_hashes: set[str] = set()
    for rows in (Device.objects, ApiToken.objects, Invitation.objects):
        token_hashes.update(rows.values_list("token_hash", flat=True))
    return token_hashes


def _read_highest_id(model: type[Model]) -> int:
    with connection.cursor() as cursor:
        cursor.execute(HIGHEST_ID_QUERIES[connection.vendor], [model._meta.db_table])
        (highest_id,) = cursor.fetchone()
    # A table that never had a row has none.
    return int(highest_id or 0)


def _read_credentials(user: User) -> dict[str, Any]:
    return {name: getattr(user, name) for name in CREDENTIAL_FIELDS}


def _read_claims() -> dict[str, str]:
    claims = {}
    for model in OWNED_MODELS:
        for owned in model.objects.exclude(account=None).select_related("account"):
            assert owned.account
            claims[owned.owner_hash] = owned.account.identity
    return claims
