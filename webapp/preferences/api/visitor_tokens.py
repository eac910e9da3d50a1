"""The two kinds of token that reach a visitor's preferences. Their docstrings are printed in the OpenAPI schema."""

from django.utils.translation import gettext as _
from rest_framework.exceptions import AuthenticationFailed, PermissionDenied

from recommender.base.errors import InputError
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
        stored = _find_owned(token)
        return DecisionBasis.of(stored) if stored else None


class OwnerToken(BearerToken):
    """The owner's token, or the secret part of a private link that opens only one domain."""

    def find(self, token: str) -> StoredPreferences | None:
        stored = _find_owned(token)
        if stored is None and devices.find_by_device_token(token) is not None:
            raise PermissionDenied(_("A device’s token can only ask for decisions."))
        return stored


def _find_owned(token: str) -> StoredPreferences | None:
    try:
        return store.find_by_owner_token(token) or store.find_by_link_token(token)
    except InputError as error:
        raise AuthenticationFailed(str(error)) from None


class DeviceScheme(BearerScheme):  # type: ignore[no-untyped-call]
    target_class = DeviceToken
    name = "token"


class OwnerScheme(BearerScheme):  # type: ignore[no-untyped-call]
    target_class = OwnerToken
    name = "owner_token"
