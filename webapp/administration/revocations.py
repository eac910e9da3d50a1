"""What people have taken back stays taken back when an older backup replaces the database.

Two things show it. A `Revocation` records a delete, a withdrawal or a new link. And where an owner is in both
databases, a token or a role of theirs that only the backup has was revoked, unless it is newer than anything that the
replaced database ever held. A whole owner that only the backup has may have been lost by accident, and is restored.
"""

from collections import Counter
from collections.abc import Iterator
from dataclasses import dataclass
from typing import Any

from django.db import connection
from django.db.models import Model, QuerySet

from recommender.errors import InputError
from surveys.models import Member, Participation, Role, Status, Study
from webapp.accounts.models import ApiToken, Invitation, Revocation, User
from webapp.administration import removal
from webapp.homes.models import StoredHome
from webapp.live import linking
from webapp.live.models import Link
from webapp.preferences.models import Contribution, Device, StoredPreferences
from webapp.studies import rights

CREDENTIALS = ("password", "email", "code_secret", "code_step", "sign_outs", "is_active")
ROLES_BY_POWER = [Role.VIEWER, Role.EDITOR, Role.OWNER]


@dataclass(frozen=True)
class Known:
    """What the database knows before it is replaced. Nobody is known by a row's number, since those can be reused."""

    revocations: dict[str, str]  # By key, what replaced it.
    credentials: dict[str, dict[str, Any]]  # By account.
    token_hashes: set[str]  # Of devices, researchers and invitations.
    settings_owners: set[str]
    contributors: set[str]
    studies: set[str]
    roles: dict[tuple[str, str], str]  # By study and account.
    link: Link | None  # To the live home.
    last_numbers: dict[type[Model], int]  # The highest that each table has given to a row.

    @classmethod
    def now(cls) -> "Known":
        revocations = dict(Revocation.objects.values_list("key", "replaced_by"))
        # Release 0.1.0 recorded a withdrawal only in the person's row.
        for name in Participation.objects.filter(status=Status.WITHDRAWN).values_list("name", flat=True):
            revocations[name] = ""
        members = Member.objects.select_related("study", "user")
        return cls(
            revocations=revocations,
            credentials={user.identity: _credentials(user) for user in User.objects.all()},
            token_hashes={
                token_hash
                for rows in (Device.objects, ApiToken.objects, Invitation.objects)
                for token_hash in rows.values_list("token_hash", flat=True)
            },
            settings_owners=set(StoredPreferences.objects.values_list("owner_hash", flat=True)),
            contributors=set(Contribution.objects.values_list("preferences__owner_hash", flat=True)),
            studies=set(Study.objects.values_list("key", flat=True)),
            roles={(member.study.key, member.user.identity): member.role for member in members},
            link=Link.objects.select_related("owner").first(),
            last_numbers={model: _last_number(model) for model in (ApiToken, Contribution, Device, Invitation, Member)},
        )

    def newest_link(self, token_hash: str) -> str:
        """Empty if what it led to was deleted."""
        while token_hash in self.revocations:
            token_hash = self.revocations[token_hash]
        return token_hash

    def once_held(self, model: type[Model]) -> QuerySet[Any]:
        """The restored rows that are old enough to have been in this database. A backup can be the newer of the two."""
        return model._default_manager.filter(pk__lte=self.last_numbers[model])


def _last_number(model: type[Model]) -> int:
    queries = {
        "sqlite": "SELECT MAX(seq) FROM sqlite_sequence WHERE name = %s",
        "postgresql": "SELECT pg_sequence_last_value(pg_get_serial_sequence(%s, 'id'))",
    }
    with connection.cursor() as cursor:
        cursor.execute(queries[connection.vendor], [model._meta.db_table])
        return int(cursor.fetchone()[0] or 0)


def carry_over(known: Known) -> Counter[str]:
    """Take the same things back in the restored database. Returns how many of each kind."""
    recorded = [Revocation(key=key, replaced_by=newer) for key, newer in known.revocations.items()]
    Revocation.objects.bulk_create(recorded, ignore_conflicts=True, batch_size=1000)
    # Links come first, since owners are then found by their newest one.
    steps = [_private_links, _devices_and_answers, _participants, _teams, _live_home, _invitations, _accounts]
    return Counter(kind for step in steps for kind in step(known))


def _credentials(user: User) -> dict[str, Any]:
    return {name: getattr(user, name) for name in CREDENTIALS}


def _revoked(rows: QuerySet[Any], field: str) -> list[Any]:
    return list(rows.filter(**{f"{field}__in": Revocation.objects.values("key")}))


def _private_links(known: Known) -> Iterator[str]:
    for rows in (StoredPreferences.objects.all(), StoredHome.objects.all()):
        for owned in _revoked(rows, "owner_hash"):
            if newest := known.newest_link(owned.owner_hash):
                rows.filter(pk=owned.pk).update(owner_hash=newest)
                yield "replaced links"
            else:
                owned.erase()
                yield "deleted settings and homes"


def _devices_and_answers(known: Known) -> Iterator[str]:
    devices = known.once_held(Device).values_list("pk", "token_hash", "preferences__owner_hash")
    for pk, token_hash, owner in list(devices):
        if owner in known.settings_owners and token_hash not in known.token_hashes:
            Device.objects.filter(pk=pk).delete()
            yield "revoked tokens"
    for pk, owner in list(known.once_held(Contribution).values_list("pk", "preferences__owner_hash")):
        if owner in known.settings_owners and owner not in known.contributors:
            Contribution.objects.filter(pk=pk).delete()
            yield "withdrawals"


def _participants(known: Known) -> Iterator[str]:
    for person in _revoked(Participation.objects.exclude(status=Status.WITHDRAWN), "name"):
        rights.withdraw(person)
        yield "withdrawals"
    for person in _revoked(Participation.objects.all(), "token_hash"):
        Participation.objects.filter(pk=person.pk).update(token_hash=known.newest_link(person.token_hash))
        yield "replaced links"


def _teams(known: Known) -> Iterator[str]:
    for member in known.once_held(Member).exclude(role=Role.OWNER).select_related("study", "user"):
        if member.study.key not in known.studies or member.user.identity not in known.credentials:
            continue
        role = known.roles.get((member.study.key, member.user.identity))
        if role is None:
            member.delete()
            yield "revoked roles"
        elif ROLES_BY_POWER.index(Role(role)) < ROLES_BY_POWER.index(Role(member.role)):
            Member.objects.filter(pk=member.pk).update(role=role)
            yield "revoked roles"


def _live_home(known: Known) -> Iterator[str]:
    link = Link.objects.select_related("owner").first()
    if link is None or link.owner is None or link.owner.identity not in known.credentials:
        return
    later = known.link
    if later and link.heard and later.heard and later.heard < link.heard:
        return  # The backup is the newer of the two.
    if later is None or later.owner is None or later.owner.identity != link.owner.identity:
        linking.give_to(None)
        yield "revoked roles"
    elif later.token_hash != link.token_hash:
        Link.objects.update(token_hash=later.token_hash)
        yield "revoked tokens"


def _invitations(known: Known) -> Iterator[str]:
    # An invitation has no owner. A database that shares no account with the backup never knew of it.
    if not any(user.identity in known.credentials for user in User.objects.all()):
        return
    for invitation in known.once_held(Invitation):
        if invitation.token_hash not in known.token_hashes:
            invitation.delete()
            yield "used or revoked invitations"


def _accounts(known: Known) -> Iterator[str]:
    for token in known.once_held(ApiToken).select_related("user"):
        if token.user.identity in known.credentials and token.token_hash not in known.token_hashes:
            token.delete()
            yield "revoked tokens"
    for user in User.objects.all():
        credentials = known.credentials.get(user.identity)
        if user.identity in known.revocations:
            _remove(user)
            yield "removed accounts"
        elif credentials and credentials["sign_outs"] > user.sign_outs:
            User.objects.filter(pk=user.pk).update(**credentials)
            yield "changed passwords and codes"


def _remove(user: User) -> None:
    """Where the backup has no other administrator to take over its research, the account is only locked."""
    user.tokens.all().delete()
    try:
        removal.remove_account(user)
    except InputError:
        User.objects.filter(pk=user.pk).update(is_active=False, is_superuser=False)
