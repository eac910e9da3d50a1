"""Refuse single files that would make a stored home look safer than it is.

A stored automation has its scripts, groups and templates written out, and their definitions are not kept. So a file
that is read again without them loses what they do.
"""

from collections.abc import Iterator, Sequence

from recommender.base.errors import InputError
from recommender.base.language import gettext as _
from smarthome.automations.field_values import ENTITY, UNNAMED
from smarthome.automations.structure import Automation, Obstacle, walk_conditions
from smarthome.configuration.contents import Configuration
from smarthome.flows.channels import get_channels
from smarthome.home.document import Home

# Other files can clear these away.
OBSTACLES_OF_MISSING_FILES: tuple[Obstacle, ...] = ("blueprint", "script", "ids", "command")


def list_defined(configuration: Configuration) -> tuple[str, ...]:
    """List the entities and services whose meaning is written in a configuration."""
    definitions = configuration.definitions
    channels = get_channels(configuration)
    names = {*definitions.scripts, *definitions.scenes, *definitions.groups, *definitions.templates}
    names.update(channels.notifiers, channels.commands)
    return tuple(sorted(name for name in names if ENTITY.fullmatch(name)))


def require_nothing_lost(home: Home, read: Home, kept: Sequence[Automation]) -> None:
    """Raise InputError if the files that were `read` cannot be judged apart from the rest of the home."""
    reason = next(_list_losses(home, read), "") or next(_list_outdated(read, kept), "")
    if reason:
        advice = _("Choose the whole configuration folder, so that no danger is missed. Nothing has changed.")
        raise InputError(f"{reason} {advice}")


def _list_losses(home: Home, read: Home) -> Iterator[str]:
    if not home.is_whole and not home.defined:
        return
    earlier = {automation.unique_id or automation.alias: automation for automation in home.automations}
    missing = set(home.defined).difference(read.defined, home.connections.recipients)
    for automation in read.automations:
        old = earlier.get(automation.unique_id or automation.alias)
        if old and _read_alike(old, automation):
            continue
        needed = _list_used(automation) & missing
        has_new_gap = _has_new_gap(automation, old)
        if has_new_gap and old:
            needed.update(_list_used(old) & missing)
        if needed:
            words = {"automation": automation.alias, "name": min(needed)}
            yield _("“%(automation)s” uses %(name)s, which is defined in another file.") % words
        elif has_new_gap:
            yield _explain_gap(automation)


def _list_outdated(read: Home, kept: Sequence[Automation]) -> Iterator[str]:
    """Name the automations that would go on with the old meaning of something that the files define."""
    defined = set(read.defined)
    for automation in kept:
        called = {step.entity for step in automation.all_steps if step.kind == "call"} & defined
        if called and automation.is_uploaded:
            words = {"automation": automation.alias, "name": min(called)}
            yield _("This defines %(name)s, which “%(automation)s” in another file uses too.") % words


def _list_used(automation: Automation) -> set[str]:
    """List the entities and services that an automation names."""
    used = set(automation.entities)
    for step in automation.all_steps:
        used.update((step.entity, step.service))
    return used


def _read_alike(old: Automation, new: Automation) -> bool:
    fields = {"triggers", "steps", "obstacles"}
    return _drop_places(old.model_dump(include=fields)) == _drop_places(new.model_dump(include=fields))


def _drop_places(value: object) -> object:
    if isinstance(value, dict):
        return {key: _drop_places(inner) for key, inner in value.items() if key != "place"}
    if isinstance(value, list | tuple):
        return [_drop_places(inner) for inner in value]
    return value


def _has_new_gap(automation: Automation, old: Automation | None) -> bool:
    if old:
        return _count_gaps(automation) > _count_gaps(old) or not set(automation.obstacles) <= set(old.obstacles)
    lacks_a_file = any(obstacle in OBSTACLES_OF_MISSING_FILES for obstacle in automation.obstacles)
    return lacks_a_file or _count_unnamed(automation) > 0


def _count_gaps(automation: Automation) -> int:
    """Count the triggers, conditions, steps and devices that are not understood."""
    count = _count_unnamed(automation) + sum(trigger.is_unknown for trigger in automation.all_triggers)
    for step in automation.all_steps:
        count += step.kind == "unknown"
        count += sum(part.kind == "unknown" for part in walk_conditions(step.condition))
    return count


def _count_unnamed(automation: Automation) -> int:
    return sum(UNNAMED in entity for entity in automation.entities)


def _explain_gap(automation: Automation) -> str:
    if "blueprint" in automation.obstacles:
        reason = _("“%(automation)s” uses a blueprint that is not among these files.")
    elif "script" in automation.obstacles:
        reason = _("“%(automation)s” uses a script or a scene that is not among these files.")
    elif "ids" in automation.obstacles or _count_unnamed(automation):
        reason = _("“%(automation)s” names devices or rooms that only Home Assistant’s own lists explain.")
    else:
        reason = _("“%(automation)s” cannot be understood from these files alone.")
    return reason % {"automation": automation.alias}
