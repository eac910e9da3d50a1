"""Run every check on a home, and gather the results into one report."""

from collections.abc import Iterator
from functools import cached_property

from recommender.base.language import gettext as _
from recommender.base.progress import Progress, ignore_progress, scale_progress
from recommender.preferences.preferences import Preferences
from smarthome.checks import data_flows, objected_uses
from smarthome.checks.breaches import Breach, find_caused
from smarthome.checks.causes import find_by_cause
from smarthome.checks.dictated_steps import find_dictated_steps
from smarthome.checks.effects import ActIndex
from smarthome.checks.findings import build_finding
from smarthome.checks.gaps import GapFinder
from smarthome.checks.grouping import BreachGroup, group_by_cause
from smarthome.checks.home_report import STEPS_FOR_A_FINDING, Finding, HomeReport, UncheckedPolicy
from smarthome.checks.likelihood import Likelihoods
from smarthome.checks.nameless_relays import find_nameless_relays
from smarthome.checks.questions import ask_about_doubts
from smarthome.checks.reopened_valves import find_reopened_valves
from smarthome.checks.unchecked import list_unchecked, list_unchecked_policies
from smarthome.events.history import EventHistory
from smarthome.home.document import Home
from smarthome.home.policies import ACCESS_CAUSES, CausePolicy, Policy, list_active_policies, rank_severity
from smarthome.simulation.following import follow_automations
from smarthome.simulation.inventory import Inventory
from smarthome.simulation.simulator import Act
from smarthome.work_budget import Budget, spend

STEPS_FOR_ALL_POLICIES = 300_000
STEPS_FOR_A_POLICY = 150_000
STEPS_FOR_A_PART_OF_A_REPORT = 200_000
# The shares of the whole work, for its progress.
SIMULATION_SHARE = 0.7
POLICIES_SHARE = 0.2


class Inspection:
    """Everything that a home's automations can do, and the policies that it breaks, as far as the budget goes."""

    def __init__(self, home: Home, progress: Progress = ignore_progress) -> None:
        self.home = home
        self._progress = progress
        self.inventory = Inventory(home)
        followed = follow_automations(self.inventory, scale_progress(progress, 0, SIMULATION_SHARE))
        self.acts = followed.acts
        self.unfinished = followed.unfinished  # The aliases of automations that were not followed to their end.
        self._index = ActIndex(self.inventory, self.acts)
        self.breaches: list[Breach] = []
        self.unfinished_policies: set[str] = set()  # Their keys.
        self.steps = followed.steps + self._check_policies()

    @cached_property
    def sure_acts(self) -> list[Act]:
        """The acts that no unreadable condition could rule out."""
        return [act for act in self.acts if not act.world.unsure]

    @cached_property
    def uses(self) -> objected_uses.Uses:
        return objected_uses.collect_uses(self.sure_acts)

    def group_breaches(self) -> list[BreachGroup]:
        """Group the breaches that rest on no doubtful guess. Each group has the key of its finding."""
        return group_by_cause([breach for breach in self.breaches if not breach.doubtful_entity])

    def report(self, preferences: Preferences | None = None, history: EventHistory | None = None) -> HomeReport:
        likelihoods = Likelihoods(self.inventory, history or EventHistory(), self.acts)
        findings: list[Finding] = []
        unattempted: list[Finding] = []  # They come after what automations do.
        suggestions: list[Finding] = []
        questions = []
        with Budget(STEPS_FOR_A_PART_OF_A_REPORT) as for_policies:
            questions += ask_about_doubts([breach for breach in self.breaches if breach.doubtful_entity])
            active = list_active_policies((), self.home.switched_off)
            findings.extend(find_dictated_steps(self.inventory, active))
            # The most serious come first, in case the budget runs out.
            for group in self.group_breaches():
                spend(STEPS_FOR_A_FINDING)
                finding = build_finding(group, self._index)
                finding = finding.with_changes(likelihood=likelihoods.describe_breaches(group.breaches))
                if not finding.automations:
                    suggestions.append(finding)
                elif group.example.is_unattempted:
                    unattempted.append(finding)
                else:
                    findings.append(finding)

        flows = data_flows.FlowReport()
        leaks: list[Finding] = []
        with Budget(STEPS_FOR_A_PART_OF_A_REPORT) as for_flows:
            flows = data_flows.check_flows(self.inventory, self.acts, preferences)
            leaks = [finding for finding in flows.findings if finding.policy not in self.home.switched_off]
        self._progress((1 + SIMULATION_SHARE + POLICIES_SHARE) / 2)
        objections: list[Finding] = []
        with Budget(STEPS_FOR_A_PART_OF_A_REPORT) as for_views:
            objections.extend(self._find_objections(preferences, findings + unattempted, leaks))
        for finding in (*leaks, *objections):
            findings.append(finding.with_changes(likelihood=likelihoods.describe_finding(finding)))

        is_complete = for_policies.is_complete and for_flows.is_complete and for_views.is_complete
        report = HomeReport(
            automations=len(self.home.automations),
            findings=sorted(findings + unattempted, key=lambda finding: rank_severity(finding.severity)),
            suggestions=suggestions,
            dismissed=[],
            unchecked=list_unchecked(self.inventory, set(self.unfinished)),
            leaving=flows.outflows,
            questions=[*questions, *flows.questions],
            unchecked_policies=self._list_unchecked_policies(is_complete),
            unread_files=list(self.home.unread_files),
            switched_off=[automation.alias for automation in self.home.automations if automation.is_switched_off],
        )
        self._progress(1)
        return report.with_dismissed(set(self.home.dismissed))

    def _check_policies(self) -> int:
        """Collect every policy's breaches. Return the steps that it took."""
        gaps = GapFinder(self._index)
        active = list_active_policies(self.home.own_policies, self.home.switched_off)
        applying = [policy for policy in active if self._may_apply(policy)]
        with Budget(STEPS_FOR_ALL_POLICIES) as whole:
            for position, (policy, share) in enumerate(whole.split_among(applying, STEPS_FOR_A_POLICY)):
                self._progress(SIMULATION_SHARE + POLICIES_SHARE * position / len(applying))
                with share:
                    self.breaches.extend(self._find_breaches(policy, gaps))
                if not share.is_complete:
                    self.unfinished_policies.add(policy.key)
        return whole.spent

    def _may_apply(self, policy: Policy) -> bool:
        is_about_access = isinstance(policy, CausePolicy) and policy.cause in ACCESS_CAUSES
        return is_about_access or not self._index.kinds.isdisjoint(policy.kinds)

    def _find_breaches(self, policy: Policy, gaps: GapFinder) -> Iterator[Breach]:
        if isinstance(policy, CausePolicy):
            yield from find_by_cause(policy, self._index)
            if policy.cause in ACCESS_CAUSES:
                yield from find_nameless_relays(policy, self._index)
        if policy.key == "valve-leak":
            yield from find_reopened_valves(policy, self._index)
        for variant in policy.variants:
            yield from find_caused(variant, self._index)
            yield from gaps.find(variant)

    def _find_objections(
        self, preferences: Preferences | None, dangers: list[Finding], leaks: list[Finding]
    ) -> Iterator[Finding]:
        """Yield what the person's view objects to. A leak that is a serious finding already is told once."""
        possible = data_flows.drop_stopped_acts(preferences, self.sure_acts) if preferences else self.sure_acts
        uses = self.uses if len(possible) == len(self.sure_acts) else objected_uses.collect_uses(possible)
        reported: set[str] = set()
        for finding in (*dangers, *leaks):
            reported.update(finding.automations)
        for breach in self.breaches:
            if breach.check == "acts":
                reported.update(breach.automations)
        leaking: set[str] = set()
        for finding in leaks:
            if finding.severity == "high":
                leaking.update(finding.automations)
        for finding in objected_uses.find_objections(self.home.views, uses, reported):
            if finding.policy != "secrecy" or finding.automations[0] not in leaking:
                yield finding

    def _list_unchecked_policies(self, is_report_complete: bool) -> list[UncheckedPolicy]:
        policies = list(list_unchecked_policies(self.inventory, self._index.kinds, self.unfinished_policies))
        if not is_report_complete:
            reason = _("There was more to check than fits one report. Check fewer automations at a time.")
            policies.append(
                UncheckedPolicy(policy="", title=_("The home as a whole"), reason=reason, is_cut_short=True)
            )
        return sorted(policies, key=lambda policy: not policy.is_cut_short)
