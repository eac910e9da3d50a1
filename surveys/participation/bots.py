"""Simulated participants. They read and fill in the real pages, and know a study only as its author would."""

import math
import random
from collections.abc import Callable, Mapping, Sequence
from dataclasses import dataclass, field
from functools import cached_property
from typing import Any
from urllib.parse import urljoin

from lxml import html

from recommender.domain.domains import Rule, Scenario
from recommender.domain.profiles import Profile
from surveys.definitions.answer_ranges import read_range
from surveys.definitions.markdown import TextWriter
from surveys.definitions.questions import SurveyQuestion
from surveys.definitions.studies import Definition
from surveys.participation.rewording import use_words_of
from surveys.participation.steps import ITEMS

Element = Any  # Of a page that lxml has parsed.
Fields = dict[str, list[str]]
# Gets an address, or posts fields to it. Returns where that led, and the page there.
Fetch = Callable[[str, Fields | None], tuple[str, str]]
# For a factor and one of its levels, the odds ratio of allowing or of a higher rating.
OddsRatios = Mapping[tuple[str, str], float]

MAX_PAGES = 1000
# Where among a question's choices a bot's answers are most frequent, from 0 for the first to 1 for the last.
PEAK_WHEN_AGREEING = 0.7
PEAK_WHEN_DISAGREEING = 0.3
PEAK_WHEN_NEUTRAL = 0.5
OPEN_NUMBER_RANGE = 60  # How far above the minimum it goes if a number has no maximum.
NUMBER_TRIES = 200
PERSON_DEVIATION = 1.0  # How much bots with planted effects differ in their log odds.


@dataclass
class Bot:
    definition: Definition
    fetch: Fetch
    chance: random.Random
    profiles: Sequence[Profile] = ()  # What it would allow. Without any, it tosses a coin.
    noise: float = 0.05  # The share of its decisions that go against its profiles.
    wait: Callable[[str], None] = lambda url: None  # Lets a page's minimum time pass.
    effects: OddsRatios = field(default_factory=dict)  # If there are any, they take the place of profiles.
    decided: list[tuple[Scenario, str]] = field(default_factory=list)  # Each scenario, with allow or deny.

    def take_part(self, url: str, leave_after: int = MAX_PAGES) -> tuple[str, bool]:
        """Consent, and answer at most `leave_after` steps. Return the private link, and whether it reached an end."""
        url, text = self.fetch(url, None)
        for forms_sent in range(MAX_PAGES):
            page = html.fromstring(text)
            forms = page.xpath("//form[@id='step']")
            if not forms:
                return url, True
            if forms_sent > leave_after:
                return url, False
            if errors := page.xpath("//*[@class='errors']"):
                raise RuntimeError(f"A bot's answers were refused: {errors[0].text_content()}")
            url, text = self._submit(url, page, forms[0])
        raise RuntimeError("The study did not end.")

    def _submit(self, url: str, page: Element, form: Element) -> tuple[str, str]:
        fields: Fields = {hidden.name: [hidden.value or ""] for hidden in form.xpath(".//input[@type='hidden']")}
        if buttons := form.xpath(".//button[@name='action' or @name='consent']"):
            fields |= self._press_button(buttons)
        elif switches := page.xpath("//button[@form='change']"):
            self._flip_switch(url, page, switches)
        if form.get("data-wait"):
            self.wait(url)

        scenario = _read_levels(page.xpath("//*[@data-factor][not(ancestor::form)]"))
        # Where there is no scenario, this still gives its ratings a direction.
        allows = self._allows(scenario) if scenario else self._toss_coin()
        fields |= self._fill_in(form, scenario, allows)
        reply = self.fetch(urljoin(url, form.action or url), fields)
        if "q-decision" in fields:
            self.decided.append((scenario, "allow" if allows else "deny"))
        return reply

    def _press_button(self, buttons: list[Element]) -> Fields:
        """Agree on the consent page, and pick any profile on a page of profiles."""
        is_consent_page = buttons[0].get("name") == "consent"
        button = buttons[0] if is_consent_page else self.chance.choice(buttons)
        return {button.get("name"): [button.get("value")]}

    def _flip_switch(self, url: str, page: Element, switches: list[Element]) -> None:
        form = page.get_element_by_id("change")
        fields = {hidden.name: [hidden.value] for hidden in form.inputs}
        fields["action"] = [self.chance.choice(switches).get("value")]
        self.fetch(urljoin(url, form.action), fields)

    def _fill_in(self, form: Element, scenario: Scenario, allows: bool) -> Fields:
        questions: dict[str, SurveyQuestion] = {}
        for page in self.definition.pages:
            questions |= {question.key: question for question in page.all_questions}
        inputs_by_name: dict[str, list[Element]] = {}
        for element in form.xpath(".//*[starts-with(@name, 'q-') or starts-with(@name, 'item-')]"):
            inputs_by_name.setdefault(element.get("name"), []).append(element)

        fields = {}
        allows_by_row = {"": allows}
        for name, inputs in inputs_by_name.items():
            if name.startswith("item-"):
                fields[name] = [self._answer_item(scenario, inputs)]
                continue
            key, _dash, row = name.removeprefix("q-").partition("-")
            question = questions[key]
            judged = scenario | _read_levels(inputs[0].xpath("ancestor::fieldset[1]/legend/*[@data-factor]"))
            if row not in allows_by_row:
                allows_by_row[row] = self._allows(judged)
            if question.kind == "decision":
                fields[name] = [self._answer_decision(inputs, allows_by_row[row])]
            elif self.effects and judged and question.is_rating:
                fields[name] = [self._rate_by_effects(question, judged)]
            else:
                fields[name] = self._answer_question(question, allows_by_row[row])
        return fields

    @cached_property
    def _leaning(self) -> float:
        return self.chance.gauss(0, PERSON_DEVIATION)

    def _draw_quantile(self, scenario: Scenario) -> float:
        """Draw from the cumulative logit model (McCullagh, 1980), as a number from 0 to 1.

        The latent value is the bot's leaning, plus the levels' log odds ratios, plus logistic noise. Cutting its
        logistic function at any points gives answers with exactly those odds ratios.
        """
        log_odds = self._leaning + sum(math.log(self.effects.get(pair, 1)) for pair in scenario.items())
        uniform = self.chance.random()
        odds = math.exp(log_odds) * uniform / (1 - uniform)
        return odds / (1 + odds)

    def _rate_by_effects(self, question: SurveyQuestion, scenario: Scenario) -> str:
        position = int(self._draw_quantile(scenario) * question.points)
        return question.choices[min(position, question.points - 1)]

    def _toss_coin(self) -> bool:
        return self.chance.random() < 0.5

    def _allows(self, scenario: Scenario) -> bool:
        if self.effects:
            return self._draw_quantile(scenario) > 0.5
        if not self.profiles:
            return self._toss_coin()
        is_allowed = any(_is_allowed_by(profile, scenario) for profile in self.profiles)
        slips = self.chance.random() < self.noise
        return not is_allowed if slips else is_allowed

    def _answer_decision(self, radios: list[Element], allows: bool) -> str:
        """Pick the radio button by the words on the page, as a person would, since the bot is not told its framing."""
        shown_question = radios[0].xpath("string(ancestor::fieldset[last()]/legend)").strip()
        values_by_label = {radio.getparent().text_content().strip(): str(radio.get("value")) for radio in radios}
        decision = "allow" if allows else "deny"
        writer = TextWriter(as_typed=self.definition.plain_text)
        # One framing's question may be a part of another's, so the longest is tried first.
        framed_questions = {framing: getattr(self.definition.wording, framing) for framing in self.definition.framings}
        for framing in sorted(framed_questions, key=lambda framing: -len(framed_questions[framing])):
            with use_words_of(self.definition):
                label = self.definition.wording.answers(framing)[decision]
            is_worded_so = not self.definition.is_framed or writer.strip(framed_questions[framing]) in shown_question
            if is_worded_so and label in values_by_label:
                return values_by_label[label]
        raise RuntimeError(f"A bot did not recognise the question: {shown_question}")

    def _answer_item(self, group: Scenario, radios: list[Element]) -> str:
        values = [str(radio.get("value")) for radio in radios]
        has_options = values != ["allow", "deny"]
        if has_options:
            return self.chance.choice(values)
        item_factor = self.definition.factor_keys[ITEMS]
        scenario = group | {item_factor: radios[0].get("data-item")}
        return "allow" if self._allows(scenario) else "deny"

    def _answer_question(self, question: SurveyQuestion, allows: bool) -> list[str]:
        """Pass every check, and avoid every answer that would screen it out."""
        if question.kind == "number":
            return [str(self._pick_harmless_number(question))]
        if question.kind == "multiple" and question.correct:
            return list(question.correct)
        offered = question.choices or question.options
        harmless = [answer for answer in offered if _is_harmless(question, answer)] or list(offered)
        if question.kind == "multiple":
            harmless = [answer for answer in harmless if answer not in question.exclusive] or harmless[:1]
            return self.chance.sample(harmless, self.chance.randint(1, len(harmless)))
        if harmless:
            return [self._pick_choice(question, harmless, allows)]
        return ["A simulated answer."]

    def _pick_choice(self, question: SurveyQuestion, choices: list[str], allows: bool) -> str:
        """On a scale, tend to agree when allowing, or to disagree if the item is reversed."""
        if question.kind != "likert":
            peak = PEAK_WHEN_NEUTRAL
        elif allows != question.reverse:
            peak = PEAK_WHEN_AGREEING
        else:
            peak = PEAK_WHEN_DISAGREEING
        position = int(self.chance.triangular(0, 1, peak) * len(choices))
        return choices[min(position, len(choices) - 1)]

    def _pick_harmless_number(self, question: SurveyQuestion) -> float:
        """Try numbers at random, and then those around the ends of the question's ranges."""
        candidates = [self._pick_number(question) for _try in range(NUMBER_TRIES if question.screens_out else 1)]
        for text in (*question.correct, *question.screens_out):
            for end in filter(math.isfinite, read_range(text) or ()):
                candidates += [round(end, 2), round(end) + 1, round(end) - 1]
        for number in candidates:
            is_too_low = question.minimum is not None and number < question.minimum
            is_too_high = question.maximum is not None and number > question.maximum
            if _is_harmless(question, number) and not is_too_low and not is_too_high:
                return number
        return candidates[0]

    def _pick_number(self, question: SurveyQuestion) -> float:
        low = question.minimum
        if low is None:
            low = min(0, question.maximum or 0)
        high = question.maximum
        if high is None:
            high = low + OPEN_NUMBER_RANGE
        whole_number = round(self.chance.uniform(low, high))
        # Rounding may have passed a limit that is not whole.
        return min(max(whole_number, low), high)


def _read_levels(marks: list[Element]) -> Scenario:
    return {mark.get("data-factor"): mark.get("data-level") for mark in marks}


def _is_harmless(question: SurveyQuestion, answer: str | float) -> bool:
    passes = not question.correct or question.is_correct(answer)
    return passes and not question.matches(answer, question.screens_out)


def _is_allowed_by(profile: Profile, scenario: Scenario) -> bool:
    return any(_matches(rule, scenario) for rule in profile.rules)


def _matches(rule: Rule, scenario: Scenario) -> bool:
    return all(scenario.get(factor) in levels for factor, levels in rule.items())
