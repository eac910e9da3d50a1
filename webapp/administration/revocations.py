"""Keep what people have taken back from returning when a backup replaces the database.

A restore is for getting lost things back, so a row that only the backup has is not suspect in itself. It is taken back
again on one of two kinds of evidence from the replaced database:

1. A `Revocation` records a delete, a withdrawal or a new link.
2. The row's owner is in both databases, the row is not, and the replaced database once held it. That is how a revoked
   token or role is found when there is no record of it.

A whole owner that only the backup has, with no revocation, may have been lost by accident, and is restored.

All of this runs in the restore's transaction, so no request ever sees a revoked token at work. The revocations are
copied into the restored database too, so that they hold through any later restore, in whatever order the backups come.
"""

from collections import Counter
from collections.abc import Callable, Iterable, Iterator
from typing import Any

from django.db.models import F, QuerySet

from recommender.base.errors import InputError
from surveys.models import Member, Participation, Role, Status
from webapp.accounts.models import ApiToken, Invitation, User
from webapp.administration import removal
from webapp.administration.state_before_restore import OWNED_MODELS, MembershipKey, StateBeforeRestore
from webapp.common.models import LinkEntry, Revocation
from webapp.homes import store as homes
from webapp.homes.models import StoredHome
from webapp.live import linking
from webapp.live.models import Applied, House, Link
from webapp.preferences.models import Contribution, Device
from webapp.studies import data_deletion
from webapp.studies.access import is_weaker_role

# The columns of the live home's link that hold the guard's settings and its trust.
GUARD_FIELDS = ("method", "learned", "lacking", "enforces", "undoes", "trust", "watched_trust", "locked", "recovered")

# Kinds in the restore's summary that more than one step reports.
REPLACED_LINKS = "replaced links"
REVOKED_TOKENS = "revoked tokens"
REVOKED_ROLES = "revoked roles"
WITHDRAWALS = "withdrawals"


def carry_over(before: StateBeforeRestore) -> Counter[str]:
    """Take back in the restored database what had been taken back before. Returns how many things of each kind."""
    revocations = [Revocation(key=key, replaced_by=newer) for key, newer in before.revocations.items()]
    Revocation.objects.bulk_create(revocations, ignore_conflicts=True, batch_size=1000)

    # Each step changes the restored database, and yields the kind of each thing that it took back.
    steps: list[Callable[[StateBeforeRestore], Iterable[str]]] = [
        # This comes first, since the next steps know a visitor by their newest link.
        _revoke_visitors_links,
        _carry_over_link_entries,
        _repeat_claims,
        _delete_histories,
        _revoke_devices,
        _withdraw_contributions,
        _withdraw_participants,
        _revoke_participants_links,
        _revoke_roles,
        _carry_over_live_home,
        _carry_over_applied_changes,
        _revoke_invitations,
        _revoke_api_tokens,
        # This comes last, so that what a removed account passes on or takes with it is up to date.
        _carry_over_accounts,
    ]
    counts: Counter[str] = Counter()
    for step in steps:
        counts.update(step(before))
    return counts


def _list_revoked(rows: QuerySet[Any], key_field: str) -> list[Any]:
    """List the rows whose value in one column is the key of a revocation."""
    revoked_keys = Revocation.objects.values("key")
    return list(rows.filter(**{f"{key_field}__in": revoked_keys}))


def _is_token_revoked(before: StateBeforeRestore, token: Device | ApiToken, is_owner_known: bool) -> bool:
    if token.token_hash in before.revocations:
        return True
    is_missing = token.token_hash not in before.token_hashes
    return is_owner_known and is_missing and before.once_held(token)


# Visitors


def _revoke_visitors_links(before: StateBeforeRestore) -> Iterator[str]:
    """Give settings and homes their newest private link, and erase those that their owner had deleted."""
    for model in OWNED_MODELS:
        for owned in _list_revoked(model.objects.all(), "owner_hash"):
            if newest_link := before.find_newest_link(owned.owner_hash):
                model.objects.filter(pk=owned.pk).update(owner_hash=newest_link)
                yield REPLACED_LINKS
            else:
                owned.erase()
                yield "deleted settings and homes"


def _carry_over_link_entries(before: StateBeforeRestore) -> Iterable[str]:
    """Let each person's newest link open what it did, and end the links that were replaced or deleted.

    An entry is kept even if this backup lacks its row, since a later restore may bring the row back.
    """
    entries = [LinkEntry(link_hash=link_hash, owner_hash=owner_hash) for link_hash, owner_hash in before.link_entries]
    LinkEntry.objects.bulk_create(entries, ignore_conflicts=True, batch_size=1000)
    LinkEntry.objects.filter(owner_hash__in=Revocation.objects.values("key")).delete()
    # What is left under an ended link are rows that the replaced database had lost.
    for entry in _list_revoked(LinkEntry.objects.all(), "link_hash"):
        entry.delete()
        if newest_link := before.find_newest_link(entry.link_hash):
            LinkEntry.add(newest_link, [entry.owner_hash])
    # The summary has counted these links with their rows.
    return ()


def _repeat_claims(before: StateBeforeRestore) -> Iterator[str]:
    """Give settings and homes to the account that has claimed them since the backup.

    Claiming ends a private link. If the backup lacks the account, nobody could reach the row or revoke its devices, so
    it is left out.
    """
    accounts_by_identity = {user.identity: user for user in User.objects.all()}
    for model in OWNED_MODELS:
        claimed_since = list(model.objects.filter(owner_hash__in=before.claims, account=None))
        for owned in claimed_since:
            identity = before.claims[owned.owner_hash]
            if account := accounts_by_identity.get(identity):
                model.objects.filter(pk=owned.pk).update(account=account)
                yield "claimed settings and homes"
            else:
                # Erasing would record a revocation, and a backup that has the account could not bring the row back.
                owned.delete()
                yield "settings and homes left out, since their account is newer than the backup"


def _delete_histories(before: StateBeforeRestore) -> Iterator[str]:
    # A history can be many megabytes, so the homes are read one at a time.
    home_ids = list(StoredHome.objects.exclude(events="").values_list("pk", flat=True))
    for home_id in home_ids:
        stored = StoredHome.objects.get(pk=home_id)
        if homes.compute_history_key(stored, stored.events) in before.revocations:
            homes.replace_history(stored, observed=(), events="")
            yield "deleted histories"


def _revoke_devices(before: StateBeforeRestore) -> Iterator[str]:
    devices = list(Device.objects.annotate(owner=F("preferences__owner_hash")))
    for device in devices:
        if _is_token_revoked(before, device, is_owner_known=device.owner in before.settings_owners):
            device.delete()
            yield REVOKED_TOKENS


def _withdraw_contributions(before: StateBeforeRestore) -> Iterator[str]:
    """Delete the answers that visitors had given to research and then taken back."""
    contributions = list(Contribution.objects.annotate(owner=F("preferences__owner_hash")))
    for contribution in contributions:
        is_owner_known = contribution.owner in before.settings_owners
        is_missing = contribution.owner not in before.contributors
        if is_owner_known and is_missing and before.once_held(contribution):
            contribution.delete()
            yield WITHDRAWALS


# Studies


def _withdraw_participants(before: StateBeforeRestore) -> Iterator[str]:
    not_withdrawn = Participation.objects.exclude(status=Status.WITHDRAWN)
    for person in _list_revoked(not_withdrawn, "name"):
        data_deletion.withdraw(person)
        yield WITHDRAWALS


def _revoke_participants_links(before: StateBeforeRestore) -> Iterator[str]:
    for person in _list_revoked(Participation.objects.all(), "token_hash"):
        newest_link = before.find_newest_link(person.token_hash)
        Participation.objects.filter(pk=person.pk).update(token_hash=newest_link)
        yield REPLACED_LINKS


def _revoke_roles(before: StateBeforeRestore) -> Iterator[str]:
    """Remove or demote those who had lost their role in a team. Nobody is promoted, and a study keeps its owner."""
    for member in Member.objects.exclude(role=Role.OWNER).select_related("study", "user"):
        are_both_known = member.study.key in before.study_keys and before.has_account(member.user)
        if not are_both_known or not before.once_held(member):
            continue
        role_before = before.roles.get(MembershipKey.from_member(member))
        if role_before is None:
            member.delete()
            yield REVOKED_ROLES
        elif is_weaker_role(role_before, member.role):
            Member.objects.filter(pk=member.pk).update(role=role_before)
            yield REVOKED_ROLES


# The live home


def _carry_over_live_home(before: StateBeforeRestore) -> Iterator[str]:
    """Keep a former owner, an old token and an earlier state of the guard from controlling the house again."""
    restored_link = Link.objects.select_related("owner").first()
    if restored_link is None or restored_link.owner is None or not before.has_account(restored_link.owner):
        return
    link_before = before.live_link
    if link_before is not None and _was_heard_later(restored_link, link_before):
        return  # The backup is the newer of the two.

    if link_before is None or not _is_owned_by(link_before, restored_link.owner):
        linking.give_to(None)
        yield REVOKED_ROLES
        return
    if link_before.token_hash != restored_link.token_hash:
        Link.objects.update(token_hash=link_before.token_hash)
        yield REVOKED_TOKENS
    # Only the owner's code may lift a lock-out or switch the guard off, so a restore must not.
    guard_before = _read_guard(link_before)
    if guard_before != _read_guard(restored_link):
        Link.objects.update(**guard_before)
        yield "the guard's state"


def _was_heard_later(link: Link, other_link: Link) -> bool:
    """Compare two links by the listener's last word from Home Assistant, if both have had any."""
    if link.heard is None or other_link.heard is None:
        return False
    return link.heard > other_link.heard


def _is_owned_by(link: Link, user: User) -> bool:
    return link.owner is not None and link.owner.identity == user.identity


def _read_guard(link: Link) -> dict[str, Any]:
    return {name: getattr(link, name) for name in GUARD_FIELDS}


def _carry_over_applied_changes(before: StateBeforeRestore) -> Iterator[str]:
    """Keep the record of what Privet changed in the house. No restore changes the house, so their Undo must stay."""
    if before.has_house:
        House.objects.get_or_create()
    for change in before.applied_changes:
        # A change that the backup has too keeps its row. Saving any other inserts it under a number that is free here.
        restored_id = Applied.objects.filter(key=change.key).values_list("pk", flat=True).first()
        change.pk = restored_id
        change.save()
        if restored_id is None:
            yield "changes applied in the live home"


# Accounts


def _revoke_invitations(before: StateBeforeRestore) -> Iterator[str]:
    # An invitation has no owner. A database that shares no account with the backup is another site's, and never had it.
    is_same_site = any(before.has_account(user) for user in User.objects.all())
    if not is_same_site:
        return
    for invitation in Invitation.objects.all():
        is_missing = invitation.token_hash not in before.token_hashes
        if is_missing and before.once_held(invitation):
            invitation.delete()
            yield "used or revoked invitations"


def _revoke_api_tokens(before: StateBeforeRestore) -> Iterator[str]:
    for token in ApiToken.objects.select_related("user"):
        if _is_token_revoked(before, token, is_owner_known=before.has_account(token.user)):
            token.delete()
            yield REVOKED_TOKENS


def _carry_over_accounts(before: StateBeforeRestore) -> Iterator[str]:
    """Remove the accounts that had been removed, and give the others their newest credentials."""
    for user in User.objects.all():
        if user.identity in before.revocations:
            _remove_or_lock(user)
            yield "removed accounts"
        elif before.has_account(user):
            credentials = before.credentials[user.identity]
            # Each new password or authenticator app adds to this count, so the higher one is the newer.
            if credentials["sign_outs"] > user.sign_outs:
                User.objects.filter(pk=user.pk).update(**credentials)
                yield "changed passwords and codes"


def _remove_or_lock(user: User) -> None:
    """Remove an account. If the backup has no other administrator to take over its research, only lock it."""
    user.tokens.all().delete()
    try:
        removal.remove_account(user)
    except InputError:
        User.objects.filter(pk=user.pk).update(is_active=False, is_superuser=False)
