"""The two kinds of token that reach a visitor's preferences. Their docstrings are printed in the OpenAPI schema."""

from django.utils.translation import gettext as _
from rest_framework.exceptions import PermissionDenied

from webapp.api.authentication import BearerScheme, BearerToken
from webapp.preferences import devices, store
from webapp.preferences.devices import DecisionBasis
from webapp.preferences.models import StoredPreferences


class DeviceToken(BearerToken):
    """A device's token, or the owner's."""

    def find(self, token: str) -> DecisionBasis | None:
        basis = devices.find_by_device_token(token)
        if basis is not None:
            return basis
        stored = store.find_by_owner_token(token)
        return DecisionBasis.of(stored) if stored else None


class OwnerToken(BearerToken):
    """The owner's token."""

    def find(self, token: str) -> StoredPreferences | None:
        stored = store.find_by_owner_token(token)
        if stored is None and devices.find_by_device_token(token) is not None:
            raise PermissionDenied(_("A device’s token can only ask for decisions."))
        return stored


class DeviceScheme(BearerScheme):  # type: ignore[no-untyped-call]
    target_class = DeviceToken
    name = "token"


class OwnerScheme(BearerScheme):  # type: ignore[no-untyped-call]
    target_class = OwnerToken
    name = "owner_token"
