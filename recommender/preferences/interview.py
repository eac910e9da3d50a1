"""Ask about the scenarios that tell most about a person, and turn their answers into settings.

An interview keeps no state: each call is given all that the person has said so far.
"""

from collections.abc import Sequence
from dataclasses import dataclass
from functools import cached_property
from typing import Literal, NamedTuple

import numpy as np

from recommender.base.arrays import Flags, Floats, Ints
from recommender.base.documents import Document
from recommender.base.errors import InputError
from recommender.base.language import gettext as _
from recommender.domain.descriptions import describe_scenario
from recommender.domain.domains import Domain, Scenario
from recommender.domain.profiles import ProfileSet, Spot
from recommender.domain.regions import Box, Region
from recommender.domain.sampling import list_level_keys, recode_for_model, sample_scenarios
from recommender.models.advice import Asking
from recommender.models.interface import Answers
from recommender.models.profile_model import ProfileModel, match_rules
from recommender.personal.compact_model import CompactModel
from recommender.personal.prediction import PersonalModel
from recommender.personal.tailored_model import TailoredModel
from recommender.preferences.guesses import Guess
from recommender.preferences.saved import OwnDecision, Start
from recommender.preferences.starting_settings import StartingSettings

USUAL_QUESTIONS = 5
MAX_QUESTIONS = 40
# Questions are chosen among at most this many scenarios.
MAX_CANDIDATES = 600
# A part of a profile is judged by at most this many of its scenarios.
MAX_SCENARIOS_OF_A_PART = 200
# Profiles that come with no data are taken to be wrong this often about their own people.
ERROR_RATE = 0.15
# Below this, an answer tells too little to ask for: in nats about a profile, or in squared error for a population.
ENOUGH_FOR_PROFILES = 0.04
ENOUGH_FOR_A_POPULATION = 0.001
# Questions whose usefulness differs by less than this are equally good.
TIE_TOLERANCE = 1e-9

MAX_UNSURE_SPOTS = 3
# A level is unsure if its settings are this much more likely to be wrong than the average setting.
MIN_EXCESS_ERROR = 1e-3
# Each level is given this many average scenarios more, so that one with few does not stand out by chance.
SHRINKAGE_SCENARIOS = 5


# A person's reply to one question. The OpenAPI schema would print a docstring.
class Said(Document):
    scenario: Scenario
    decision: Literal["allow", "deny", "skip"]


@dataclass(frozen=True)
class InterviewQuestion:
    """One question, as a page or a program puts it."""

    scenario: Scenario  # What a program that knows nothing of steps asks about.
    text: str  # That scenario in words.
    prompt: str  # The question as a page asks it.
    steps: list[Scenario]  # With an ordered factor, the same scenario at each of its levels, nearest first.


def count_questions(domain: Domain, said: Sequence[Said]) -> int:
    """Count the questions behind some replies. All the steps of one count as one."""
    ordered_key = domain.ordered_factor.key if domain.ordered_factor else None
    questions = set()
    for reply in said:
        questions.add(frozenset(item for item in reply.scenario.items() if item[0] != ordered_key))
    return len(questions)


class _Candidates(NamedTuple):
    """The scenarios that can be asked about, coded twice. Both arrays have the shape (scenarios, factors)."""

    domain_codes: Ints
    model_codes: Ints


class _Part(NamedTuple):
    """Scenarios that every profile either allows or denies as a whole, and a sample of them in the model's codes."""

    region: Region
    sample: Ints


@dataclass(frozen=True)
class Interview:
    """The questions and results that one profile set gives."""

    domain: Domain
    profile_set: ProfileSet

    def next_question(self, said: Sequence[Said], at_least: int = 0) -> InterviewQuestion | None:
        """Choose the scenario to ask about next, or return None if the interview is over.

        It is over after five answers, or once more would not help, unless fewer than `at_least` have been asked.
        """
        answers = self._encode_answers(said)
        asked = self._encode([reply.scenario for reply in said])
        candidates = self._candidates
        # The number of levels that each candidate shares with each asked scenario: (candidates, asked).
        shared_levels = (candidates.model_codes[:, None] == asked).sum(axis=2)
        is_new = (shared_levels < len(self.domain.keys)).all(axis=1)
        if not is_new.any() or len(said) >= MAX_QUESTIONS:
            return None
        wants_more = len(said) < at_least
        if len(answers.allowed) >= USUAL_QUESTIONS and not wants_more:
            return None

        usefulness = np.where(is_new, self.model.score_questions(candidates.model_codes, answers), -1)
        enough = ENOUGH_FOR_A_POPULATION if self.profile_set.population else ENOUGH_FOR_PROFILES
        if usefulness.max() < enough and not wants_more:
            return None
        # Of equally good questions, the one least like those already asked or skipped.
        is_best = usefulness >= usefulness.max() - TIE_TOLERANCE
        similarity = (shared_levels**2).sum(axis=1)
        codes = candidates.domain_codes[np.where(is_best, similarity, np.inf).argmin()]
        scenario = {factor.key: factor.keys[code] for factor, code in zip(self.domain.factors, codes, strict=True)}
        text = describe_scenario(self.domain, scenario)
        ordered = self.domain.ordered_factor
        steps = [scenario | {ordered.key: key} for key in ordered.keys] if ordered else []
        return InterviewQuestion(scenario, text, text, steps)

    def guess(self, said: Sequence[Said], asking: Asking = "usual") -> Guess:
        """Divide the domain into what to allow, what to ask about and what to deny."""
        sure = self.domain.region(self.result(said, 0.8).start.rules) & self.domain.existing
        likely = self.domain.region(self.result(said).start.rules) & self.domain.existing
        return Guess(sure, likely - sure)

    def result(self, said: Sequence[Said], threshold: float = 0.5, asking: Asking = "usual") -> StartingSettings:
        """Make settings that allow what the person would allow with a chance above `threshold`."""
        answers = self._encode_answers(said)
        model = self.model
        if isinstance(model, TailoredModel):
            start = Start(name=_("Made for you"), rules=model.rules(answers, threshold))
        else:
            start = self._choose_profile(model, answers, threshold)

        decisions = []
        for reply in said:
            if reply.decision != "skip":
                decisions.append(OwnDecision(scenario=reply.scenario, decision=reply.decision))
        allowed = match_rules(start.rules, list_level_keys(self.domain), self._candidates.domain_codes)
        start = start.with_changes(
            profile_set=self.profile_set.key,
            simulated=self.profile_set.simulated,
            reasons=[self._describe_answer(decision) for decision in decisions],
            unsure=self._find_unsure_spots(answers, allowed),
        )
        return StartingSettings(start, self.profile_set.layout, decisions)

    @cached_property
    def model(self) -> ProfileModel | TailoredModel:
        """The model that suits what the profile set has: profiles, a population, or both."""
        population = self.profile_set.population
        if self.profile_set.groups:
            raise InputError(_("This checklist has questions of its own, and no interview."))
        if population and not self.profile_set.profiles:
            return self._tailored_model
        profiles = []
        for profile in self.profile_set.profiles:
            profiles.append(profile.with_changes(allow_rates=profile.allow_rates or (ERROR_RATE, 1 - ERROR_RATE)))
        # The most private comes first, and so wins a tie.
        profiles.sort(key=lambda profile: (self.domain.region(profile.rules) & self.domain.existing).size)
        if population:
            return CompactModel(dict(population.factors), profiles, PersonalModel.from_population(population))
        return ProfileModel(list_level_keys(self.domain), profiles)

    @cached_property
    def _tailored_model(self) -> TailoredModel:
        population = self.profile_set.population
        assert population
        return TailoredModel(dict(population.factors), population, self.domain)

    def _describe_answer(self, answer: OwnDecision) -> str:
        sentence = describe_scenario(self.domain, self.domain.scenario(answer.scenario))
        if answer.decision == "allow":
            return _("You would allow this: %(scenario)s") % {"scenario": sentence}
        return _("You would not allow this: %(scenario)s") % {"scenario": sentence}

    def _choose_profile(self, model: ProfileModel, answers: Answers, threshold: float) -> Start:
        """Choose the closest profile, less any part of it that the person is not likely enough to allow."""
        position = model.place(answers)
        profile = model.profiles[position]
        parts = self._parts_by_profile[position]
        likely_boxes: list[Box] = []
        for part in parts:
            if model.compute_probabilities(part.sample, answers).mean() > threshold:
                likely_boxes += part.region.boxes
        allowed = Region(tuple(likely_boxes))
        if isinstance(model, CompactModel) and threshold > 0.5:
            allowed &= self.domain.region(self._tailored_model.rules(answers, threshold))

        if allowed.size == sum(part.region.size for part in parts):
            return Start(profile=profile.key, name=profile.name, rules=profile.rules)
        name = _("%(name)s, without its doubtful parts") % {"name": profile.name}
        return Start(profile=profile.key, name=name, rules=list(map(self.domain.rule, allowed.boxes)))

    @cached_property
    def _parts_by_profile(self) -> list[list[_Part]]:
        """For each profile, the parts into which the other profiles divide what it allows."""
        assert isinstance(self.model, ProfileModel)
        profile_regions = [self.domain.region(profile.rules) for profile in self.model.profiles]
        random = np.random.default_rng(0)
        parts = []
        for region in _partition(self.domain.existing, profile_regions):
            sample = sample_scenarios(self.domain, MAX_SCENARIOS_OF_A_PART, random, region)
            parts.append(_Part(region, recode_for_model(self.domain, sample, self.model.factors)))
        parts_by_profile = []
        for profile_region in profile_regions:
            parts_by_profile.append([part for part in parts if part.region <= profile_region])
        return parts_by_profile

    def _find_unsure_spots(self, answers: Answers, allowed: Flags) -> list[Spot]:
        """Find the levels whose settings are most likely wrong, among those that have switches."""
        candidates = self._candidates
        chances: Floats = self.model.compute_probabilities(candidates.model_codes, answers)
        is_answered = (candidates.model_codes[:, None] == answers.codes).all(axis=2).any(axis=1)
        error_chances = np.where(allowed, 1 - chances, chances) * ~is_answered
        above_average = error_chances - error_chances.mean()
        shown_factors = self.domain.layout(self.profile_set.layout).shown_factors
        ranked = []
        for factor, column in zip(self.domain.factors, candidates.domain_codes.T, strict=True):
            excess_by_level = np.bincount(column, above_average) / (np.bincount(column) + SHRINKAGE_SCENARIOS)
            # The counts end at the last level that a candidate has.
            for excess, level in zip(excess_by_level, factor.keys, strict=False):
                if excess > MIN_EXCESS_ERROR and factor.key in shown_factors:
                    ranked.append((-excess, factor.key, level))
        ranked.sort()
        return [Spot(factor=factor, level=level) for _rank, factor, level in ranked[:MAX_UNSURE_SPOTS]]

    @cached_property
    def _candidates(self) -> _Candidates:
        codes = sample_scenarios(self.domain, MAX_CANDIDATES, np.random.default_rng(0))
        return _Candidates(codes, recode_for_model(self.domain, codes, self.model.factors))

    def _encode(self, scenarios: Sequence[Scenario]) -> Ints:
        """Check scenarios, and convert them to the model's codes."""
        codes = np.empty((len(scenarios), len(self.domain.keys)), dtype=np.int32)
        for row, given in enumerate(scenarios):
            scenario = self.domain.scenario(given)
            codes[row] = [factor.keys.index(scenario[factor.key]) for factor in self.domain.factors]
        return recode_for_model(self.domain, codes, self.model.factors)

    def _encode_answers(self, said: Sequence[Said]) -> Answers:
        answered = [reply for reply in said if reply.decision != "skip"]
        codes = self._encode([reply.scenario for reply in answered])
        allowed = np.array([reply.decision == "allow" for reply in answered], dtype=bool)
        return Answers(codes, allowed)


def _partition(whole: Region, dividers: Sequence[Region]) -> list[Region]:
    """Split a region into parts, each of which lies either inside or outside each of the dividers."""
    parts = [whole]
    for divider in dividers:
        pieces = []
        for part in parts:
            pieces += [part & divider, part - divider]
        parts = [piece.merged() for piece in pieces if piece]
    return parts
