"""Run every check on a home, and gather the results into one report."""

from collections import defaultdict
from collections.abc import Iterator
from typing import get_args

from recommender.base.language import gettext as _
from recommender.base.progress import Progress, ignore_progress
from recommender.preferences.preferences import Preferences
from smarthome.automations.structure import Automation
from smarthome.checks import breaches, data_flows, objected_uses
from smarthome.checks.home_report import STEPS_FOR_A_FINDING, Finding, HomeReport, Unchecked
from smarthome.checks.likelihood import Likelihoods
from smarthome.checks.sentences import build_finding
from smarthome.events.history import EventHistory
from smarthome.home.document import Home
from smarthome.home.policies import Policy, Severity
from smarthome.simulation.inventory import Inventory
from smarthome.simulation.simulator import Act, Simulator
from smarthome.work_budget import Budget, spend

STEPS_FOR_ALL_AUTOMATIONS = 400_000
STEPS_FOR_AN_AUTOMATION = 100_000
STEPS_FOR_ALL_POLICIES = 250_000
STEPS_FOR_A_POLICY = 100_000
STEPS_FOR_A_PART_OF_A_REPORT = 150_000


class Inspection:
    """Everything that a home's automations can do, as far as the budget goes."""

    def __init__(self, home: Home, progress: Progress = ignore_progress) -> None:
        self.home = home
        self._progress = progress
        self.inventory = Inventory(home)
        self.acts: list[Act] = []
        self.breaches: list[breaches.Breach] = []
        self.unfinished: list[str] = []  # The aliases of automations that were not followed to their end.
        self.unfinished_policies: list[Policy] = []
        # These two calls do all the work, and fill the lists above.
        steps_for_automations = self._follow_automations()
        steps_for_policies = self._check_policies()
        self.steps = steps_for_automations + steps_for_policies
        self.sure_acts = [act for act in self.acts if not act.world.unsure]  # No template could rule them out.
        self.uses = objected_uses.collect_uses(self.sure_acts)

    def _follow_automations(self) -> int:
        """Collect every automation's acts. Return the steps that it took."""
        simulator = Simulator(self.inventory)
        with Budget(STEPS_FOR_ALL_AUTOMATIONS) as whole:
            for automation, share in whole.split_among(self.home.automations, STEPS_FOR_AN_AUTOMATION):
                with share:
                    self._follow(automation, simulator)
                if not share.is_complete:
                    self.unfinished.append(automation.alias)
        return whole.spent

    def _follow(self, automation: Automation, simulator: Simulator) -> None:
        count_before = len(self.acts)
        starts = simulator.find_starts(automation)
        self.acts.extend(act for act in simulator.run(starts) if act.entity)
        if len(self.acts) == count_before:  # Its writer expects it to run with nobody at hand.
            starts = simulator.find_starts(automation, from_afar=True)
            self.acts.extend(act for act in simulator.run(starts) if act.entity)

    def _check_policies(self) -> int:
        """Collect every policy's breaches. Return the steps that it took."""
        by_kind = defaultdict(list)
        for act in self.acts:
            by_kind[self.home.devices[act.entity].kind].append(act)
        simulator = Simulator(self.inventory, people_move=False)
        applying = [policy for policy in self.home.policies if self.inventory.entities_of_kind(policy.kind)]
        with Budget(STEPS_FOR_ALL_POLICIES) as whole:
            for policy, share in whole.split_among(applying, STEPS_FOR_A_POLICY):
                with share:
                    self.breaches.extend(breaches.find_caused(policy, by_kind[policy.kind]))
                    self.breaches.extend(breaches.find_unhandled(policy, by_kind[policy.kind], simulator))
                if not share.is_complete:
                    self.unfinished_policies.append(policy)
        return whole.spent

    def report(self, preferences: Preferences | None = None, history: EventHistory | None = None) -> HomeReport:
        likelihoods = Likelihoods(self.inventory, history or EventHistory(), self.sure_acts)
        found: list[Finding] = []
        with Budget(STEPS_FOR_A_PART_OF_A_REPORT) as for_policies:
            found.extend(self._group_breaches(likelihoods))
        with Budget(STEPS_FOR_A_PART_OF_A_REPORT) as for_views:
            for finding in self._check_views(self.sure_acts, self.uses, preferences):
                found.append(finding.with_changes(likelihood=likelihoods.describe_finding(finding)))
        doubts: dict[str, set[str]] = defaultdict(set)
        with Budget(STEPS_FOR_A_PART_OF_A_REPORT) as for_doubts:
            for alias, title in self._find_doubts(preferences):
                doubts[alias].add(title)
        unchecked = list(self._list_unchecked(doubts))
        if not (for_policies.is_complete and for_views.is_complete and for_doubts.is_complete):
            reason = _("There was more to check than fits one report. Check fewer automations at a time.")
            unchecked.append(Unchecked(automation=_("The home as a whole"), reasons=[reason], is_cut_short=True))
        found.sort(key=lambda finding: _rank(finding.severity))
        dismissed = set(self.home.dismissed)
        shown = [finding for finding in found if finding.key not in dismissed]
        return HomeReport(
            automations=len(self.home.automations),
            findings=[finding for finding in shown if finding.automations],
            suggestions=[finding for finding in shown if not finding.automations],
            dismissed=[finding for finding in found if finding.key in dismissed],
            unchecked=unchecked,
        )

    def _check_views(
        self, acts: list[Act], uses: objected_uses.Uses, preferences: Preferences | None
    ) -> Iterator[Finding]:
        """Yield what goes against the person's settings or objections. A leak that is against both is told once."""
        possible = data_flows.drop_stopped_acts(preferences, acts) if preferences else acts
        if len(possible) < len(acts):
            acts = possible
            uses = objected_uses.collect_uses(possible)
        leaking = set()
        for finding in data_flows.find_denied_flows(preferences, acts) if preferences else ():
            if finding.severity == "high":
                leaking.update(finding.automations)
            yield finding
        for finding in objected_uses.find_objections(self.home.views, uses):
            if finding.policy != "secrecy" or finding.automations[0] not in leaking:
                yield finding

    def _group_breaches(self, likelihoods: Likelihoods) -> Iterator[Finding]:
        """Yield one finding for all breaches of a policy that have the same cause."""
        sure_breaches = [breach for breach in self.breaches if not breach.world.unsure]
        caused: set[tuple[str, str, str]] = set()
        for breach in sure_breaches:
            if breach.check == "acts":
                caused.update(_list_blames(breach))
        causes = defaultdict(list)
        for breach in sure_breaches:
            # An automation that causes it is not also blamed for leaving it so.
            if breach.check == "stays" and caused.intersection(_list_blames(breach)):
                continue
            # A breach that is caused is blamed on the last automation of its chain. Missing safeguards have no
            # culprit, and differ only in whether any automation reacts at that moment.
            culprit = breach.automations[-1] if breach.check == "acts" else ""
            involves_automations = bool(breach.automations)
            causes[breach.policy.key, breach.check, culprit, involves_automations].append(breach)
        # The most serious come first, in case the budget runs out.
        for alike in sorted(causes.values(), key=lambda alike: _rank(alike[0].policy.severity)):
            spend(STEPS_FOR_A_FINDING)
            yield build_finding(alike).with_changes(likelihood=likelihoods.describe_breaches(alike))

    def _find_doubts(self, preferences: Preferences | None) -> Iterator[tuple[str, str]]:
        """Yield automations' aliases, each with what it may go against by a way that could not be read."""
        for breach in self.breaches:
            if breach.world.unsure:
                title = _(breach.policy.text)
                yield from ((alias, title) for alias in breach.automations)
        unsure = [act for act in self.acts if act.world.unsure]
        for finding in self._check_views(unsure, objected_uses.collect_uses(unsure), preferences):
            yield from ((alias, finding.title) for alias in finding.automations)

    def _list_unchecked(self, doubts: dict[str, set[str]]) -> Iterator[Unchecked]:
        wording = _describe_obstacles()
        unfinished = set(self.unfinished)
        for automation in self.home.automations:
            alias = automation.alias
            reasons = [wording[obstacle] for obstacle in automation.obstacles]
            if alias in unfinished:
                reasons.append(_("There are too many ways through it to follow them all."))
            if reasons:
                yield Unchecked(
                    automation=alias,
                    reasons=reasons,
                    might_break=sorted(doubts[alias]),
                    is_cut_short=alias in unfinished or "size" in automation.obstacles,
                )
        for text in dict.fromkeys(policy.text for policy in self.unfinished_policies):
            reason = _("There are too many ways to break this policy to follow them all.")
            yield Unchecked(automation=_(text), reasons=[reason], is_cut_short=True)
        for entity in self.home.entities:
            if question := self.inventory.kind(entity).ask:
                yield Unchecked(entity=entity, reasons=[_(question)])


def _list_blames(breach: breaches.Breach) -> list[tuple[str, str, str]]:
    """List a breach's entity and circumstance with each of its automations."""
    return [(breach.entity, breach.policy.during, alias) for alias in breach.automations]


def _rank(severity: Severity) -> int:
    return get_args(Severity).index(severity)


def _describe_obstacles() -> dict[str, str]:
    return {
        "template": _("A template decides when it runs or what it does."),
        "placeholder": _("Part of it is a secret or is in another file."),
        "blueprint": _("It is made from a blueprint."),
        "script": _("It runs a script, a scene or another automation."),
        "ids": _("It names devices by an id, an area or a group."),
        "command": _("It gives a command whose effect is not known."),
        "switching": _("It switches other automations off."),
        "form": _("Part of it is written in a way that Privet does not know."),
        "size": _("It is too large or too deeply nested to read."),
    }
