"""Let only harmless services run, and note every call. Any other service is noted and does nothing."""

import re
from collections.abc import Callable

from homeassistant.core import ServiceRegistry, SupportsResponse
from twins import TWINS

SWITCHING = "turn_on|turn_off|toggle"
HELPER_DOMAINS = (
    "counter", "input_boolean", "input_button", "input_datetime", "input_number", "input_select", "input_text", "timer",
)  # fmt: skip
# These act only within this Home Assistant.
OWN_DOMAINS = ("automation", "group", "scene", "script", *HELPER_DOMAINS)


def is_run(domain: str, service: str) -> bool:
    if domain in OWN_DOMAINS:
        return service != "reload"
    if domain in TWINS:
        return bool(re.fullmatch(f"{SWITCHING}|{TWINS[domain][1]}", service))
    return domain == "homeassistant" and bool(re.fullmatch(SWITCHING, service))


class Response(dict):
    """A pretend response has every field, so that a template which reads one does not end the run."""

    def __missing__(self, name: str) -> "Response":
        if not isinstance(name, str):
            raise KeyError(name)
        return Response()


class GuardedServices(ServiceRegistry):
    def __init__(self, hass, note_call: Callable) -> None:
        super().__init__(hass)
        self._note_call = note_call

    async def async_call(
        self, domain, service, service_data=None, blocking=False, context=None, target=None, return_response=False
    ):
        self._note_call(f"{domain}.{service}", {**(service_data or {}), **(target or {})}, context)
        if is_run(domain, service) and self.has_service(domain, service):
            return await super().async_call(domain, service, service_data, blocking, context, target, return_response)
        return Response() if return_response else None

    def supports_response(self, domain, service):
        if is_run(domain, service) and self.has_service(domain, service):
            return super().supports_response(domain, service)
        return SupportsResponse.OPTIONAL
