"""How well five questions serve simulated people in the household and public domains.

Run: python -m benchmarks.interview

The figures are of the settings that a person ends up with. "Ask me" counts as denied.
"""

from collections.abc import Callable
from dataclasses import dataclass
from random import Random

import numpy as np

from benchmarks.plain_people import Person, draw_by_limits, draw_by_sayings, draw_in_public, draw_with_two_opinions
from recommender import builtin
from recommender.domain.sampling import decode_scenario, flag_in_region, flag_sensitive, sample_scenarios
from recommender.preferences.interview.interviews import Interview
from recommender.preferences.interview.questions import InterviewQuestion, Said
from recommender.preferences.preferences import Preferences

PEOPLE = 500


@dataclass(frozen=True)
class Figures:
    right: float  # Of all scenarios.
    refusals_allowed: float
    sensitive_leaving: (
        float  # Of the refused scenarios in which pictures or sound leave the home, or are taken in public.
    )
    asking: float  # Of all scenarios.

    def __str__(self) -> str:
        return (
            f"{self.right:.1%} right, {self.refusals_allowed:.1%} of refusals allowed, "
            f"{self.sensitive_leaving:.2%} of refused pictures and sound leaving, {self.asking:.1%} ask me"
        )


class Interviewer:
    """A built-in domain's interview. The same taps always lead to the same, so each path is worked out only once."""

    def __init__(self, key: str, in_steps: bool = True) -> None:
        bundle = builtin.load_bundle(key)
        self.domain = bundle.domain
        self.interview = Interview(bundle.domain, bundle.profile_sets[0])
        self.in_steps = in_steps
        self.questions: dict[str, InterviewQuestion | None] = {}
        self.preferences: dict[str, Preferences] = {}

    def answer(self, person: Person, random: Random, slips: float) -> list[Said]:
        """Take the interview. A slip is a tap on the choice beside the one that was meant."""
        said: list[Said] = []
        while question := self._ask(said):
            steps = question.steps or [question.scenario]
            reach = sum(map(person, steps))
            if random.random() < slips:
                neighbours = [other for other in (reach - 1, reach + 1) if 0 <= other <= len(steps)]
                reach = random.choice(neighbours)
            for number, step in enumerate(steps):
                if self.in_steps or step == question.scenario:
                    said.append(Said(scenario=step, decision="allow" if number < reach else "deny"))
        return said

    def settle(self, said: list[Said]) -> Preferences:
        if str(said) not in self.preferences:
            self.preferences[str(said)] = self.interview.result(said).to_preferences(self.domain)
        return self.preferences[str(said)]

    def _ask(self, said: list[Said]) -> InterviewQuestion | None:
        if str(said) not in self.questions:
            self.questions[str(said)] = self.interview.next_question(said)
        return self.questions[str(said)]


def measure(
    interviewer: Interviewer, draw_person: Callable[[Random], Person], people: int, slips: float = 0
) -> Figures:
    """Interview some people, and compare their settings with what they want in every scenario."""
    domain = interviewer.domain
    codes = sample_scenarios(domain, domain.existing.size, np.random.default_rng(0))
    scenarios = [decode_scenario(domain, row) for row in codes]
    is_sensitive = flag_sensitive(domain, codes)

    random = Random(0)
    wanted_rows = []
    allowed_rows = []
    asking_rows = []
    for person in [draw_person(random) for _ in range(people)]:
        said = interviewer.answer(person, random, slips)
        preferences = interviewer.settle(said)
        wanted_rows.append([person(scenario) for scenario in scenarios])
        allowed_rows.append(flag_in_region(domain, codes, preferences.allowed))
        asking_rows.append(flag_in_region(domain, codes, preferences.asking))

    refused = ~np.array(wanted_rows)
    allowed = np.array(allowed_rows)
    return Figures(
        right=float(np.mean(allowed != refused)),
        refusals_allowed=float(allowed[refused].mean()),
        sensitive_leaving=float(allowed[refused & is_sensitive].mean()),
        asking=float(np.mean(asking_rows)),
    )


def main() -> None:
    in_steps = Interviewer("household")
    yes_or_no = Interviewer("household", in_steps=False)
    for name, draw_person in (("limits", draw_by_limits), ("sayings", draw_by_sayings)):
        print(f"{name}: {measure(in_steps, draw_person, PEOPLE)}", flush=True)
        print(f"{name}, one answer in twenty slips: {measure(in_steps, draw_person, PEOPLE, slips=0.05)}", flush=True)
        print(f"{name}, yes or no without steps: {measure(yes_or_no, draw_person, PEOPLE)}", flush=True)
    print(f"two opinions: {measure(in_steps, draw_with_two_opinions, PEOPLE)}", flush=True)
    print(f"public spaces: {measure(Interviewer('public'), draw_in_public, PEOPLE)}", flush=True)


if __name__ == "__main__":
    main()
