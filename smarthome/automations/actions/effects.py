"""Work out what a service does to the state of one entity."""

from smarthome.automations.actions.branches import build_alternatives
from smarthome.automations.actions.new_values import guess_value, mark_as_write, read_written_value, writes_value
from smarthome.automations.actions.service_call import ServiceCall
from smarthome.automations.actions.services import load_services
from smarthome.automations.field_values import domain_of, holds_template, is_template, parse_duration
from smarthome.automations.helper_settings import find_helper_settings
from smarthome.automations.reading import Reading
from smarthome.automations.structure import UNKNOWN, ActionStep, AutomationCondition, parse_number
from smarthome.automations.vocabulary import load_vocabulary
from smarthome.configuration.written_values import get_first
from smarthome.jinja.interpreter import interpret
from smarthome.jinja.logic import both
from smarthome.jinja.meanings import GAP, Option
from smarthome.work_budget import spend, spend_per_item

MAX_GUESSED_OPTIONS = 12
MAX_MODE_LENGTH = 30
TOGGLES = ("toggle", "toggle_cover_tilt")
STEPS_THROUGH_OPTIONS = ("select_first", "select_last", "select_next", "select_previous")


def read_effect(entity: str, call: ServiceCall, reading: Reading) -> list[ActionStep]:
    spend()
    services = load_services()
    domain = domain_of(entity)
    if call.name in TOGGLES:
        return [call.build_step("toggle", entity)]
    if call.name == "lock_n_go":
        return [call.build_step("set", entity, "unlocked"), call.build_step("set", entity, "locked")]
    if call.service == "timer.start":
        return [call.build_step("set", entity, "active").with_changes(minutes=_read_duration(entity, call, reading))]
    if writes_value(entity, call):
        return read_written_value(entity, call, reading)

    state = services.list_states(domain).get(call.name) or _guess_state(domain, call)
    level = get_first(call.data, *services.level_fields.get(domain, ()))
    if level is not None and call.name != "turn_off":
        return _read_level(entity, level, call, reading)
    if state:
        return [call.build_step("set", entity, state)]
    if (value := get_first(call.data, *services.state_fields.get(domain, ()))) is not None:
        meaning = interpret(value, reading.scope)
        return read_new_state(entity, meaning.options, call, reading, guess_value(meaning))
    if call.name in STEPS_THROUGH_OPTIONS:
        known = reading.lookups.select_options.get(entity) or [GAP]
        picked = {"select_first": known[0], "select_last": known[-1]}.get(call.name, GAP)
        return read_new_state(entity, (Option(picked),), call, reading)
    if domain in services.guarded and not services.is_harmless(call.service):
        return [call.build_step("use", entity), *call.note_unknown(reading, "command", (domain,))]
    if domain in services.starters and call.domain not in (domain, "homeassistant"):
        return call.note_unknown(reading, "command")
    return [call.build_step("use", entity)]


def read_new_state(
    entity: str, options: tuple[Option, ...], call: ServiceCall, reading: Reading, doubt: AutomationCondition = UNKNOWN
) -> list[ActionStep]:
    """Give an entity one of these states. Where that is not known, it may be any that the entity can have."""
    alternatives = []
    for option in spend_per_item(options):
        state = str(option.value).strip()
        if GAP not in state:
            alternatives.append((option.when, [call.build_step("set", entity, reading.read_states(entity, state)[0])]))
            continue
        known = reading.lookups.select_options.get(entity, [])
        if not 0 < len(known) <= MAX_GUESSED_OPTIONS:
            alternatives.append((option.when, [mark_as_write(call.build_step("use", entity), doubt)]))
            continue
        for guess in reading.read_states(entity, known):
            alternatives.append((both(option.when, doubt), [call.build_step("set", entity, guess)]))
    return build_alternatives(alternatives, reading)


def _read_duration(timer: str, call: ServiceCall, reading: Reading) -> int:
    """Return the minutes for which a timer runs, which are at least 1, or else 0 if they are not known."""
    duration = call.data.get("duration") or find_helper_settings(reading.configuration, timer).get("duration")
    if duration is None or holds_template(duration):
        return 0
    return max(parse_duration(duration), 1)


def _guess_state(domain: str, call: ServiceCall) -> str | None:
    if call.domain == domain:
        return None
    mode = str(call.data.get("mode") or "")[:MAX_MODE_LENGTH].lower()
    if is_template(mode):
        mode = "varying"
    return load_services().guess_state(domain, f"{call.name}_{mode}" if mode else call.name)


def _read_level(entity: str, level: object, call: ServiceCall, reading: Reading) -> list[ActionStep]:
    """Read a position, a speed or a brightness. One that is not known may be 0."""
    domain = domain_of(entity)
    off_state, on_state, *_others = load_vocabulary().states[domain]
    alternatives = []
    for option in spend_per_item(interpret(level, reading.scope).options):
        is_off = parse_number(option.value) == 0 or option.value == "off"
        alternatives.append((option.when, [call.build_step("set", entity, off_state if is_off else on_state)]))
        if GAP in str(option.value) and domain in load_services().guarded:
            alternatives.append((option.when, [call.build_step("set", entity, off_state)]))
    return build_alternatives(alternatives, reading)
