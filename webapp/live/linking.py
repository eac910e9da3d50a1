"""Give the Home Assistant to an account, claim what its owner made as a visitor, and keep the home up to date."""

from collections.abc import Callable

from django.conf import settings
from django.db import transaction
from django.utils import timezone
from django.utils.translation import gettext as _

from recommender.base.errors import InputError
from smarthome.automations.structure import CONNECTED_FILE
from smarthome.flows.connections import Connections
from smarthome.home.document import Home
from smarthome.homeassistant.connection import Connection
from smarthome.homeassistant.snapshot import take_snapshot
from webapp.accounts.models import User
from webapp.common.ownership import Owned
from webapp.common.secure_delete import overwrite_traces
from webapp.common.tokens import hash_token, new_token
from webapp.homes import store
from webapp.homes.models import StoredHome
from webapp.live import owner_alerts
from webapp.live.models import Applied, House, Link

MAX_SNAPSHOT_BYTES = 16 * 2**20


def give_to(user: User | None) -> None:
    """Make this account the Home Assistant's owner, or leave it without one.

    An earlier owner's habits are not passed on, and they keep nothing that was read from the house.
    """
    old_link = Link.objects.exclude(owner=user).first()
    old_home = old_link.stored_home if old_link else None
    if old_home:
        store.change(old_home, _remove_what_was_read, in_transaction=lambda: _replace_link(user))
    else:
        _replace_link(user)


def _remove_what_was_read(home: Home) -> Home:
    """Take out of a home the devices and automations that came from Home Assistant."""
    emptied = home.with_changes(observed=(), reported={}, facts={}, connections=Connections())
    return emptied.without(CONNECTED_FILE, None)


@transaction.atomic
def _replace_link(user: User | None) -> None:
    for old_link in Link.objects.exclude(owner=user):
        _delete_link(old_link)
    if user is None:
        return
    _house, is_first_owner = House.objects.get_or_create()
    # Only the first owner may see what Home Assistant's logbook holds from before they were connected.
    since = None if is_first_owner else timezone.now()
    Link.objects.get_or_create(owner=user, defaults={"since": since})


def disconnect_deleted_home(stored: StoredHome, **signal: object) -> str:
    """Delete the link when its owner deletes their home, and return what they should be told.

    A home that stayed connected would be read again within minutes.
    """
    link = Link.objects.select_for_update().filter(owner=stored.account_id).first()
    if link is None:
        return ""
    # Deleting would otherwise switch the guard off without a code.
    if link.is_acting and settings.HOME_ASSISTANT_URL:
        raise InputError(_("Nothing was deleted. First switch the guard off, under Live home. That takes a code."))
    _delete_link(link)
    remarks = [_("Its commands and habits are deleted too, and Home Assistant is disconnected.")]
    if Applied.objects.exists():
        remarks.append(_("The changes that Privet applied there stay, and whoever is connected next can undo them."))
    return " ".join(remarks)


def _delete_link(link: Link) -> None:
    owner_alerts.find_notices(link).delete()
    link.delete()
    overwrite_traces()


def claim(link: Link, owned: Owned) -> None:
    """Move a visitor's home or settings to the owner's account, in place of what the account had.

    The old private link stops working, since what it opened now governs a real house.
    """

    @transaction.atomic
    def move_to_account() -> None:
        rows = type(owned)._default_manager
        for replaced in rows.filter(account=link.owner).exclude(pk=owned.pk):
            replaced.erase()
        rows.filter(pk=owned.pk).update(account=link.owner)
        owned.replace_token(new_token())

    if isinstance(owned, StoredHome):
        _merge_snapshot(link, owned, in_transaction=move_to_account)
    else:
        move_to_account()


def refresh(link: Link, connection: Connection) -> None:
    """Read Home Assistant's devices and automations again, into the link and into its owner's home."""
    document = take_snapshot(connection).to_json()
    if len(document) > MAX_SNAPSHOT_BYTES:
        raise InputError(_("This Home Assistant has more devices and automations than Privet can keep."))
    link.surveyed = document
    stored = link.stored_home or _create_home(link)
    _merge_snapshot(link, stored, in_transaction=lambda: link.row.update(surveyed=document))


def _merge_snapshot(link: Link, stored: StoredHome, in_transaction: Callable[[], object]) -> None:
    def run_if_still_owner() -> None:
        link.lock_row()  # This raises if the house was handed over meanwhile, and then nothing is stored.
        in_transaction()

    store.change(stored, link.snapshot.merge_into_home, in_transaction=run_if_still_owner)


@transaction.atomic
def _create_home(link: Link) -> StoredHome:
    """Give the owner an empty home, unless the listener or another request has just done so."""
    link.lock_row()
    if link.stored_home is None:
        token = store.create(Home())
        StoredHome.objects.filter(owner_hash=hash_token(token)).update(account=link.owner_id)
    return StoredHome.objects.get(account=link.owner_id)
