"""Let only harmless services run, and note every call. Any other service is noted and does nothing."""

import re
from collections.abc import Callable
from typing import Any

from homeassistant.core import Context, HomeAssistant, ServiceRegistry, ServiceResponse, SupportsResponse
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


class Response(dict[str, Any]):
    """A pretend response has every field, so that a template which reads one does not end the run."""

    def __missing__(self, name: object) -> "Response":
        if not isinstance(name, str):
            raise KeyError(name)
        return Response()


class GuardedServices(ServiceRegistry):
    def __init__(self, hass: HomeAssistant, note_call: Callable[[str, dict[str, Any], Context | None], None]) -> None:
        super().__init__(hass)
        self._note_call = note_call

    async def async_call(
        self,
        domain: str,
        service: str,
        service_data: dict[str, Any] | None = None,
        blocking: bool = False,
        context: Context | None = None,
        target: dict[str, Any] | None = None,
        return_response: bool = False,
    ) -> ServiceResponse:
        self._note_call(f"{domain}.{service}", {**(service_data or {}), **(target or {})}, context)
        if is_run(domain, service) and self.has_service(domain, service):
            return await super().async_call(domain, service, service_data, blocking, context, target, return_response)
        return Response() if return_response else None

    def supports_response(self, domain: str, service: str) -> SupportsResponse:
        if is_run(domain, service) and self.has_service(domain, service):
            return super().supports_response(domain, service)
        return SupportsResponse.OPTIONAL
