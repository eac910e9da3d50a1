"""What could not be checked: automations whose effects are not all known, and policies that this home cannot meet."""

from collections.abc import Collection, Iterator

from recommender.base.language import gettext as _
from smarthome.automations.field_values import UNNAMED, domain_of
from smarthome.automations.structure import Automation
from smarthome.checks.home_report import Unchecked, UncheckedPolicy
from smarthome.home.devices import load_catalogue
from smarthome.home.policies import Policy, Severity, list_active_policies, rank_severity
from smarthome.simulation.inventory import Inventory

# What an automation could touch, the most serious first, and how serious that is.
SERIOUS_KINDS: dict[str, Severity] = {
    "lock": "high",
    "garage": "high",
    "alarm": "high",
    "stove": "high",
    "outdoor_camera": "medium",
    "camera": "medium",
    "privacy_switch": "medium",
    "water_valve": "medium",
}
# What a domain holds in any home.
KINDS_OF_DOMAINS = {"lock": "lock", "alarm_control_panel": "alarm", "camera": "camera"}


def list_unchecked(inventory: Inventory, unfinished: Collection[str]) -> list[Unchecked]:
    """List each automation that runs and whose effects are not all known, ranked by what it could touch."""
    kinds_by_domain = {domain: {kind} for domain, kind in KINDS_OF_DOMAINS.items()}
    for entity, device in inventory.devices.items():
        if device.kind in SERIOUS_KINDS and not device.is_doubtful:
            kinds_by_domain.setdefault(domain_of(entity), set()).add(device.kind)

    entries = []
    for automation in inventory.home.automations:
        is_unfinished = automation.alias in unfinished
        if (automation.obstacles or is_unfinished) and not automation.is_switched_off:
            entries.append(_build_entry(inventory, automation, is_unfinished, kinds_by_domain))
    return sorted(entries, key=lambda entry: (rank_severity(entry.severity), -len(entry.might_break)))


def _build_entry(
    inventory: Inventory, automation: Automation, is_unfinished: bool, kinds_by_domain: dict[str, set[str]]
) -> Unchecked:
    wording = _describe_obstacles()
    reasons = [wording[obstacle] for obstacle in automation.obstacles]
    domains, may_do_anything = _find_reach(automation)
    if is_unfinished:
        reasons.append(_("There are too many ways through it to follow them all."))
        domains.update(domain_of(step.entity) for step in automation.all_steps if step.changes_state)

    kinds: set[str] = set()
    for domain in domains:
        kinds.update(kinds_by_domain.get(domain, ()))
    serious = [kind for kind in SERIOUS_KINDS if kind in kinds]
    could_touch = [_(load_catalogue().kinds_by_key[kind].label) for kind in serious]
    severities = [SERIOUS_KINDS[kind] for kind in serious]
    # Few switches are stoves, so only a domain that is serious in itself ranks high.
    if not domains & {*KINDS_OF_DOMAINS, "cover"} and severities:
        severities = ["medium"]
    if may_do_anything:
        could_touch.append(_("Anything else") if could_touch else _("Anything"))
        severities.append("medium")
    else:
        could_touch.extend(_describe_domain(domain) for domain in sorted(domains - set(KINDS_OF_DOMAINS)))

    policies = [policy for policy in inventory.home.policies if policy.kind in kinds and "acts" in policy.checks]
    return Unchecked(
        automation=automation.alias,
        reasons=reasons,
        might_break=list(dict.fromkeys(_(policy.text) for policy in policies)),
        is_cut_short=is_unfinished or "size" in automation.obstacles,
        file=automation.file,
        line=automation.line,
        could_touch=list(dict.fromkeys(could_touch)),
        severity=min(severities, key=rank_severity, default="low"),
    )


def _find_reach(automation: Automation) -> tuple[set[str], bool]:
    """Find the domains that an automation's unknown parts act on, and whether any part may act on all."""
    domains: set[str] = set()
    may_do_anything = False
    for step in automation.all_steps:
        if step.kind == "unknown":
            domains.update(step.reach)
            may_do_anything |= not step.reach
        elif UNNAMED in step.entity:
            domains.add(domain_of(step.entity))
    return domains, may_do_anything or not domains


def _describe_domain(domain: str) -> str:
    words = {
        "light": _("Lights"),
        "switch": _("Switches"),
        "cover": _("Blinds and other covers"),
        "climate": _("Heating or cooling"),
        "media_player": _("Speakers and TVs"),
        "notify": _("Messages"),
        "tts": _("Messages"),
        "script": _("Scripts"),
        "scene": _("Scenes"),
        "automation": _("Other automations"),
    }
    return words.get(domain, _("Other devices"))


def list_unchecked_policies(
    inventory: Inventory, kinds: Collection[str], unfinished: Collection[str]
) -> Iterator[UncheckedPolicy]:
    """Yield the policies that cannot be checked, or not in full. `unfinished` has the keys of those cut short."""
    home = inventory.home
    for policy in list_active_policies(home.own_policies, home.switched_off):
        if policy.key in unfinished:
            reason = _("There are too many ways to break this policy to follow them all.")
            yield UncheckedPolicy(policy=policy.key, title=_(policy.text), reason=reason, is_cut_short=True)
        elif reason := _find_hindrance(policy, inventory, kinds):
            yield UncheckedPolicy(policy=policy.key, title=_(policy.text), reason=reason)


def _find_hindrance(policy: Policy, inventory: Inventory, kinds: Collection[str]) -> str:
    labels = load_catalogue().kinds_by_key
    missing = _("No automation uses a device of this kind: %(kind)s.")
    if not any(kind in kinds for kind in policy.kinds):
        return missing % {"kind": _(labels[policy.kind].label)}
    detector = policy.circumstance.kind
    if detector and detector not in kinds and not policy.circumstance.none:
        return missing % {"kind": _(labels[detector].label)}
    if policy.during == "asleep" and not inventory.can_tell_sleep:
        return _("Nothing in this home tells that you are asleep.")
    if policy.during in ("away", "home") and not inventory.can_tell_away:
        if "acts" not in policy.checks:
            return _("Nothing in this home tells that everyone has left.")
        if policy.checks != ("acts",):
            return _("Nothing in this home tells that everyone has left, so only what automations do was checked.")
    return ""


def _describe_obstacles() -> dict[str, str]:
    return {
        "template": _("A template decides what it does, or to which device."),
        "placeholder": _("Part of it is a secret or is in a file that is missing."),
        "blueprint": _("It is made from a blueprint that is missing."),
        "script": _("It runs a script, a scene or an automation that Privet cannot read."),
        "ids": _("It names devices by an id, an area or a group that Privet cannot look up."),
        "command": _("It gives a command whose effect is not known."),
        "switching": _("It switches other automations off."),
        "form": _("Part of it is written in a way that Privet does not know."),
        "size": _("It is too large or too deeply nested to read."),
    }
