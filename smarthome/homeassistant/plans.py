"""From a person's household preferences to what could be changed in their home.

A device is proposed for switching off only if every scenario that it serves is denied. What Privet cannot know becomes
a question, and what Home Assistant cannot do becomes a step to take by hand.
"""

from collections import defaultdict
from collections.abc import Iterator, Mapping
from dataclasses import dataclass, field
from functools import cached_property
from typing import Literal

from recommender.base.documents import Document
from recommender.base.language import gettext as _
from recommender.base.language import join_words
from recommender.preferences.preferences import Preferences
from smarthome.automations.field_values import domain_of
from smarthome.automations.structure import CONNECTED_FILE, Automation
from smarthome.checks import data_flows
from smarthome.checks.inspection import Inspection
from smarthome.checks.sentences import quote_title
from smarthome.flows.assistant_links import YAML_KEYS
from smarthome.home.devices import DeviceKind, load_catalogue
from smarthome.homeassistant.changes import Control, HomeChange
from smarthome.homeassistant.exposures import ASSIST, ASSISTANT_NAMES
from smarthome.homeassistant.on_off_commands import SERVICES
from smarthome.homeassistant.risks import EITHER_ACTION, Risks
from smarthome.homeassistant.snapshot import EntityDetails, HomeSnapshot
from smarthome.work_budget import Budget

CAMERA_KINDS = ("camera", "outdoor_camera")
# The kinds of switch that stop a recording, each with the level of `what` that it stops.
PRIVACY_SWITCH_KINDS = {"privacy_switch": "camera", "microphone": "microphone"}
CLOUD_APPLIANCE_KINDS = ("tv", "speaker", "heating", "washer", "fridge")  # They often report to their maker.
MOTION_PURPOSES = ["presence", "location", "alerts"]
MAX_NAMES_IN_A_STEP = 4
STEPS_FOR_FLOWS = 200_000
STEPS_FOR_SWITCHES = 300_000


class DeviceFacts(Document):
    """What only the owner knows about a device. An empty field has not been answered."""

    storage: Literal["", "local", "remote", "third_party"] = ""  # Where it keeps its data.
    private_when: Literal["", "on", "off", "neither"] = ""  # The state in which a switch stops the recording.


@dataclass
class Plan:
    changes: list[HomeChange] = field(default_factory=list)
    questions: list[tuple[str, str]] = field(default_factory=list)  # Each is an entity and a field of DeviceFacts.
    by_hand: list[str] = field(default_factory=list)  # Instructions for the owner.


@dataclass
class Planner:
    snapshot: HomeSnapshot
    inspection: Inspection
    preferences: Preferences
    answers: Mapping[str, DeviceFacts]  # By entity.

    def plan(self) -> Plan:
        plan = Plan()
        self._plan_exposures(plan)
        for entity, details in self.snapshot.things.items():
            kind = self._get_kind(entity)
            if kind.key in CAMERA_KINDS:
                self._plan_camera(entity, details, plan)
            elif kind.key in PRIVACY_SWITCH_KINDS and domain_of(entity) in SERVICES:
                self._plan_privacy_switch(entity, details, PRIVACY_SWITCH_KINDS[kind.key], plan)
        self._plan_cloud_appliances(plan)
        self._plan_automations(plan)
        return plan

    def _plan_exposures(self, plan: Plan) -> None:
        text = _("Hide %(name)s from %(assistant)s")
        filtered_entities = defaultdict(list)
        for entity, details in self.snapshot.things.items():
            for assistant in details.assistants:
                if self._allows_exposure(entity, assistant):
                    continue
                if assistant in self.snapshot.filtered_assistants:
                    filtered_entities[assistant].append(entity)
                else:
                    reason = self._explain_exposure(assistant)
                    plan.changes.append(self._build_change(entity, "exposure", text, reason, assistant=assistant))

        instruction = _(
            "A filter in your configuration.yaml shows these to %(assistant)s, and Privet cannot change it. "
            "Under cloud: %(key)s: filter:, move them to exclude_entities and restart: %(entities)s."
        )
        for assistant, entities in filtered_entities.items():
            words = {"assistant": ASSISTANT_NAMES[assistant], "key": YAML_KEYS[assistant]}
            plan.by_hand.append(instruction % (words | {"entities": ", ".join(entities)}))

    def _allows_exposure(self, entity: str, assistant: str) -> bool:
        # Alexa and Google are the assistant's own maker. Assist hands what it sees to another company.
        levels = {"storage": ["third_party" if assistant == ASSIST else "remote"], "who": ["assistant"]}
        if what := self._get_kind(entity).what:
            levels["what"] = [what]
        return self._allows_any(**levels)

    def _explain_exposure(self, assistant: str) -> str:
        if assistant == ASSIST:
            reason = _("Assist tells %(model)s about it, and your settings do not let another company have its data.")
            return reason % {"model": self.snapshot.assist_model}
        return _("Your settings do not let a voice assistant’s maker have its data.")

    def _plan_camera(self, entity: str, details: EntityDetails, plan: Plan) -> None:
        if self._is_denied_or_ask(entity, plan, what=["camera"]):
            self._plan_camera_off(entity, details, plan)
        if details.detects_motion and self._is_denied_or_ask(entity, plan, what=["camera"], purpose=MOTION_PURPOSES):
            text = _("Switch off motion detection on %(name)s")
            reason = _("Your settings let it neither tell where you are nor send alerts.")
            plan.changes.append(self._build_change(entity, "motion", text, reason))

    def _plan_camera_off(self, entity: str, details: EntityDetails, plan: Plan) -> None:
        text = _("Switch off %(name)s")
        reason = _("Your settings allow no use of its pictures where it keeps them.")
        if details.has_power_switch:
            plan.changes.append(self._build_change(entity, "power", text, reason))
        elif domain_of(entity) not in SERVICES:
            instruction = _("Unplug %(name)s, or stop its recording in its own app. Home Assistant cannot.")
            plan.by_hand.append(instruction % {"name": quote_title(details.name)})
        elif details.state == "on":
            plan.changes.append(self._build_change(entity, "switch", text, reason))

    def _plan_privacy_switch(self, entity: str, details: EntityDetails, what: str, plan: Plan) -> None:
        private_state = self._get_facts(entity).private_when
        if private_state == "neither" or not self._is_denied_or_ask(entity, plan, what=[what]):
            return
        if private_state == "":
            # Vendors differ on whether "on" means private or recording.
            plan.questions.append((entity, "private_when"))
        elif details.state != private_state:
            text = _("Switch on %(name)s") if private_state == "on" else _("Switch off %(name)s")
            reason = _("Your settings allow no use of what it records, and you said that this stops it.")
            plan.changes.append(self._build_change(entity, "switch", text, reason, wanted=private_state))

    def _plan_cloud_appliances(self, plan: Plan) -> None:
        names_by_kind = defaultdict(list)
        for entity, details in self.snapshot.things.items():
            kind = self._get_kind(entity)
            is_appliance = kind.key in CLOUD_APPLIANCE_KINDS and domain_of(entity) in SERVICES
            if is_appliance and not self._allows_any(what=[kind.what], storage=["remote"]):
                names_by_kind[kind.key].append(quote_title(details.name))
        instruction = _("If %(names)s can send data to the maker, switch that off in the maker’s app.")
        for names in names_by_kind.values():
            plan.by_hand.append(instruction % {"names": join_words(names, _("or"), MAX_NAMES_IN_A_STEP)})

    def _plan_automations(self, plan: Plan) -> None:
        with Budget(STEPS_FOR_FLOWS) as budget:
            for change in self._find_leaking_automations():
                plan.changes.append(change)
        if not budget.is_complete:
            plan.by_hand.append(_("Look at your automations yourself: there were too many for Privet to check."))
        instruction = _("Look at %(name)s yourself: Privet cannot see all that it does.")
        for unchecked in self.inspection.report(self.preferences).unchecked:
            if unchecked.might_break or unchecked.is_cut_short:
                plan.by_hand.append(instruction % {"name": quote_title(unchecked.automation)})

    def _find_leaking_automations(self) -> Iterator[HomeChange]:
        """Yield a change that switches off each automation that sends data where the preferences deny it."""
        acts_by_alias = defaultdict(list)
        for act in self.inspection.sure_acts:
            acts_by_alias[act.automation.alias].append(act)
        text = _("Switch off the automation %(name)s")
        for automation in self.inspection.home.automations:
            running = self.snapshot.things.get(automation.id)
            if automation.file != CONNECTED_FILE or running is None or running.state == "off":
                continue  # There is nothing to switch.
            findings = data_flows.find_denied_flows(self.preferences, acts_by_alias[automation.alias])
            if finding := next(findings, None):
                yield self._build_change(automation.id, "switch", text, finding.explanation)

    def _build_change(
        self,
        entity: str,
        control: Control,
        text: str,
        reason: str,
        wanted: Literal["on", "off"] = "off",
        assistant: str = "",
    ) -> HomeChange:
        """Build a change, with the entity's and the assistant's names filled into `text`."""
        names = {"name": quote_title(self.snapshot.things[entity].name), "assistant": ASSISTANT_NAMES.get(assistant)}
        warning = ""
        if control != "exposure" and entity in self._safety_entities:
            warning = _("It may help to keep your home or someone in it safe.")
        return HomeChange(
            control=control,
            entity=entity,
            wanted=wanted,
            assistant=assistant,
            text=text % names,
            reason=reason,
            warning=warning,
        )

    def _is_denied_or_ask(self, entity: str, plan: Plan, **levels: list[str]) -> bool:
        """Say whether all these scenarios are denied wherever the device may keep its data.

        If that depends on where it does, the plan gains a question and the answer is no.
        """
        stated_storage = self._get_facts(entity).storage
        places = [stated_storage] if stated_storage else self.preferences.domain.factor("storage").keys
        is_allowed_by_place = [self._allows_any(storage=[place], **levels) for place in places]
        if not any(is_allowed_by_place):
            return True
        question = (entity, "storage")
        if not all(is_allowed_by_place) and question not in plan.questions:
            plan.questions.append(question)
        return False

    def _allows_any(self, **levels: list[str]) -> bool:
        """Say whether the preferences allow any scenario with these levels."""
        scenarios = self.preferences.domain.box(levels)
        return bool(self.preferences.allowed.within(scenarios))

    def _get_facts(self, entity: str) -> DeviceFacts:
        return self.answers.get(entity, DeviceFacts())

    def _get_kind(self, entity: str) -> DeviceKind:
        return load_catalogue().kinds_by_key[self._risks.kind(entity)]

    @cached_property
    def _risks(self) -> Risks:
        return Risks(self.inspection.home, self.snapshot)

    @cached_property
    def _safety_entities(self) -> set[str]:
        """The entities whose changes get a warning.

        They are safety devices, automations that may be for safety and all that those use, and privacy switches that
        might open something.
        """
        safety_devices = {entity for entity in self.snapshot.things if self._risks.is_for_safety(entity)}
        entities = set(safety_devices)
        for automation in self.inspection.home.automations:
            involved = {automation.id, *automation.entities}
            if involved & safety_devices or automation.obstacles or self._uses_motion_sensor(automation):
                entities |= involved
        with Budget(STEPS_FOR_SWITCHES):
            for entity in self.snapshot.things:
                is_privacy_switch = self._get_kind(entity).key in PRIVACY_SWITCH_KINDS
                if is_privacy_switch and self._risks.opens(entity, EITHER_ACTION, or_might=True):
                    entities.add(entity)
        return entities

    def _uses_motion_sensor(self, automation: Automation) -> bool:
        devices = self.inspection.home.devices
        return any(devices[entity].kind == "motion" for entity in automation.entities)
