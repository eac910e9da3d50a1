"""The changes to one part of the settings."""

from typing import Annotated, Literal

from django.utils.translation import gettext as _
from pydantic import Field, StrictBool

from recommender.domain.descriptions import describe_scenario
from recommender.domain.domains import Rule, Scenario, path_to_rule
from recommender.preferences import choices
from recommender.preferences.preferences import Preferences
from recommender.preferences.saved import Decision
from recommender.preferences.summaries import name_rule
from recommender.preferences.verdicts import name_switch
from webapp.preferences.actions.base import Action, ActionOutcome
from webapp.preferences.models import StoredPreferences

KEEP_BLOCKS_HELP = "With false, allowing also lifts the narrower blocks that the person set. No “never” is lifted."


class SetSwitch(Action):
    """Set every switch of a section that has these levels. Off, away from home, covers going further too."""

    kind: Literal["switch"] = "switch"
    section: str
    levels: Rule
    on: StrictBool
    keep_blocks: StrictBool = Field(default=True, description=KEEP_BLOCKS_HELP)

    def compute_outcome(self, stored: StoredPreferences) -> ActionOutcome:
        after = choices.flip_switch(stored.preferences, self.section, self.levels, self.on, self.keep_blocks)
        held = choices.find_held(after, self.levels) if self.on else None
        return ActionOutcome(after, self.write_label(after), held)

    def write_label(self, preferences: Preferences) -> str:
        section = preferences.layout.section(self.section)
        name = name_switch(preferences.domain, section, self.levels)
        # The last factor of an ordered section is shown as a choice of one level, not as switches.
        is_choice = section.ordered and section.factors[-1] in self.levels
        if not self.on:
            label = _("Switched off “%(name)s”")
        elif is_choice:
            label = _("Chose “%(name)s”")
        else:
            label = _("Switched on “%(name)s”")
        return label % {"name": name}


class SetCell(Action):
    """Allow, block or ask about all that has these levels, as a tap on the map does. It works in any layout."""

    kind: Literal["cell"] = "cell"
    levels: Rule
    choice: choices.CellChoice
    keep_blocks: StrictBool = Field(default=True, description=KEEP_BLOCKS_HELP)

    def compute_outcome(self, stored: StoredPreferences) -> ActionOutcome:
        after = choices.choose(stored.preferences, self.levels, self.choice, self.keep_blocks)
        label_by_choice = {
            "allow": _("Allowed “%(name)s”"),
            "ask": _("Chose to be asked about “%(name)s”"),
            "block": _("Blocked “%(name)s”"),
        }
        label = label_by_choice[self.choice] % {"name": name_rule(after.domain, self.levels)}
        held = choices.find_held(after, self.levels) if self.choice == "allow" else None
        return ActionOutcome(after, label, held)


class SetNever(Action):
    """Add, or with false remove, a block that outranks everything else. It covers the same thing going further."""

    kind: Literal["never"] = "never"
    levels: Rule
    on: StrictBool

    def compute_outcome(self, stored: StoredPreferences) -> ActionOutcome:
        after = choices.set_never(stored.preferences, self.levels, self.on)
        domain = after.domain
        name = name_rule(domain, domain.rule(domain.extend_further(domain.box(self.levels))))
        if self.on:
            label = _("Said never to “%(name)s”")
        elif after.saved.never == stored.preferences.saved.never:
            label = _("There was no never on “%(name)s”")
        else:
            label = _("Lifted the never on “%(name)s”")
        return ActionOutcome(after, label % {"name": name})


class SetException(Action):
    """Decide one scenario whatever the switches say, or with a null decision remove that exception."""

    kind: Literal["exception"] = "exception"
    scenario: Scenario
    decision: Decision | None

    def compute_outcome(self, stored: StoredPreferences) -> ActionOutcome:
        after = stored.preferences.with_exception(self.scenario, self.decision)
        label_by_decision = {
            "allow": _("Made an exception to allow “%(scenario)s”"),
            "deny": _("Made an exception to block “%(scenario)s”"),
            None: _("Removed the exception for “%(scenario)s”"),
        }
        sentence = describe_scenario(after.domain, after.domain.scenario(self.scenario))
        label = label_by_decision[self.decision] % {"scenario": sentence.removesuffix(".")}
        if self.decision != "allow":
            return ActionOutcome(after, label)
        return ActionOutcome(after, label, choices.find_held(after, path_to_rule(self.scenario)))


class ChooseLayout(Action):
    """Move to another layout. This never allows anything new."""

    kind: Literal["layout"] = "layout"
    layout: str

    def compute_outcome(self, stored: StoredPreferences) -> ActionOutcome:
        after = choices.move_to_layout(stored.preferences, self.layout)
        return ActionOutcome(after, _("Fitted the settings to the “%(name)s” switches") % {"name": after.layout.label})


AnyEdit = Annotated[SetSwitch | SetCell | SetNever | SetException | ChooseLayout, Field(discriminator="kind")]
