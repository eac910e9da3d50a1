"""What Home Assistant's services do."""

import fnmatch
import re
from functools import cache

from recommender.base.documents import Document
from smarthome.tables import read_table


class Services(Document):
    """The contents of `tables/services.yaml`, which explains each field."""

    states: dict[str, dict[str, str]]
    switchable: tuple[str, ...]
    states_by_words: dict[str, dict[str, str]]
    setting_words: str
    value_services: dict[str, tuple[str, ...]]
    state_fields: dict[str, tuple[str, ...]]
    level_fields: dict[str, tuple[str, ...]]
    guarded: tuple[str, ...]
    starters: tuple[str, ...]
    housekeeping: tuple[str, ...]
    harmless: tuple[str, ...]
    unbounded: tuple[str, ...]
    command_media_types: tuple[str, ...]
    template_actions: dict[str, tuple[tuple[str, ...], tuple[str, ...]]]

    def list_states(self, domain: str) -> dict[str, str]:
        """Return the state that each service gives an entity of the domain, by the service's name."""
        states = self.states.get(domain, {})
        if domain in self.switchable:
            return {"turn_on": "on", "turn_off": "off"} | states
        return states

    def guess_state(self, domain: str, name: str) -> str | None:
        """Return the state that the name of another integration's service says it gives, if it says so."""
        if re.search(self.setting_words, name):
            return None
        for words, state in self.states_by_words.get(domain, {}).items():
            if re.search(words, name):
                return state
        return None

    def is_housekeeping(self, service: str) -> bool:
        return bool(_compile_wildcards(self.housekeeping).match(service)) and not self.is_unbounded(service)

    def is_harmless(self, service: str) -> bool:
        return bool(_compile_wildcards(self.harmless).match(service)) or self.is_housekeeping(service)

    def is_unbounded(self, service: str) -> bool:
        return bool(_compile_wildcards(self.unbounded).match(service)) and not service.endswith(".reload")


@cache
def _compile_wildcards(wildcards: tuple[str, ...]) -> re.Pattern[str]:
    return re.compile("|".join(map(fnmatch.translate, wildcards)))


@cache
def load_services() -> Services:
    return Services.from_yaml(read_table("services"))
