"""Read the English of summaries back, and check each sentence against a list of every scenario.

It shares no code with what writes them. A sentence of a form that it does not know fails the test.
"""

import re
from collections import defaultdict
from itertools import product

SHARES = {
    "nearly everything is allowed": (0.9, 1),
    "most things are allowed": (0.5, 1),
    "some things are allowed": (0, 1),
    "most things are blocked": (0, 0.5),
    "only a few things are allowed": (0, 0.1),
}


def list_scenarios(region):
    return {scenario for box in region.boxes for scenario in product(*box)}


class Reader:
    def __init__(self, domain):
        self.domain = domain
        self.everything = list_scenarios(domain.existing)
        self.ordered = domain.ordered_factor
        self.vocabulary = {}
        for position, factor in enumerate(domain.factors):
            is_the_rows = domain.map and domain.map.rows.factor == factor.key
            for level in factor.levels:
                words = [f"“{level.label}”", level.place, level.without]
                if level.noun:
                    words += [level.noun, level.noun.removesuffix(" data"), level.short or level.label]
                elif is_the_rows and not domain.checklist:
                    words.append(level.label)
                elif not factor.ordered and not domain.checklist:
                    words += [level.phrase, f"with {level.label}" if level.absent else ""]
                self.vocabulary |= {word.lower(): (position, {level.key}) for word in words if word}
        for axis in (domain.map.rows, domain.map.columns) if domain.map else ():
            for band in axis.bands:
                meaning = (domain.position(axis.factor), set(band.levels))
                self.vocabulary.setdefault((band.noun or f"“{band.label}”").lower(), meaning)
        longest_first = sorted(self.vocabulary, key=len, reverse=True)
        self.pattern = re.compile(r"(?<!\w)(?:" + "|".join(map(re.escape, longest_first)) + r")(?!\w)")

    def select(self, text):
        """Find the scenarios that have, of each factor that the text mentions, one of the mentioned levels."""
        mentioned = defaultdict(set)
        for word in self.pattern.findall(text):
            position, keys = self.vocabulary[word]
            mentioned[position] |= keys
            if f"{word} or further" in text:
                mentioned[position] |= set(self.ordered.keys[self.ordered.keys.index(*keys) :])
        selected = self.everything
        for position, keys in mentioned.items():
            selected = {scenario for scenario in selected if scenario[position] in keys}
        return selected

    def select_any(self, rules):
        return set().union(*(self.select(rule) for rule in rules.split(", and ") if rule))

    def read_name(self, name):
        rule, _except, exceptions = name.lower().partition(", except ")
        return self.select(rule) - self.select_any(exceptions)

    def find_further(self, place):
        (scenario, *_others) = self.select(place)
        position = self.domain.position(self.ordered.key)
        further = self.ordered.keys[self.ordered.keys.index(scenario[position]) + 1 :]
        return {scenario for scenario in self.everything if scenario[position] in further}

    def check(self, summary, allowed_region):
        self.allowed = list_scenarios(allowed_region) & self.everything
        self.rest = set(self.everything)  # What no sentence has spoken of so far.
        self.is_rest_vague = False  # A sentence spoke of "some data", so nobody can tell what the rest is.
        for sentence in re.split(r"\.(?: |$)", summary.text.lower())[:-1]:
            plain = re.sub(r"waits? for your say|are blocked for now|is blocked for now", "is blocked", sentence)
            assert self.is_true(plain.removesuffix(" too")), f"“{sentence}” in: {summary.text}"

    def is_blocked(self, scenarios):
        self.rest -= scenarios
        return not scenarios & self.allowed

    def is_true(self, sentence):
        share = len(self.allowed) / len(self.everything)
        if sentence in SHARES:
            return SHARES[sentence][0] < share < SHARES[sentence][1]
        if sentence in ("everything is allowed", "nothing is allowed", "nothing is allowed yet"):
            return share == sentence.startswith("everything")
        if sentence == "for some things, privet asks you first":
            return share < 1
        if self.ordered and re.search(r" (stays?|go|goes|even) ", sentence):
            return self.is_true_of_reach(sentence)
        if re.search(r"the rest\b|no other limits|even then", sentence):
            return self.is_true_of_the_rest(sentence)
        return self.is_true_of_levels(sentence)

    def is_true_of_the_rest(self, sentence):
        statement, _except, exceptions = sentence.partition(", except ")
        if not self.is_blocked(self.select_any(exceptions)):
            return False
        allowed = self.rest & self.allowed
        return {
            "the rest is allowed": allowed == self.rest,
            "there are no other limits": allowed == self.rest,
            "the rest is blocked": self.is_rest_vague or not allowed,
            "most of the rest is allowed": len(self.rest) > len(allowed) > len(self.rest) / 2,
            "some of the rest is allowed": 0 < len(allowed) < len(self.rest),
            "most of the rest is blocked": len(allowed) < len(self.rest) / 2,
            "even then, most is blocked": len(allowed) < len(self.rest) / 2,
            "even then, some things are blocked": allowed < self.rest,
        }[statement]

    def is_true_of_levels(self, sentence):
        if re.match(r"(some|some other|most) data is blocked", sentence):
            return self.is_true_of_some(sentence, beyond=self.everything)
        named = self.select(sentence)
        share = len(named & self.allowed) / len(named or [None])
        if "mostly" in sentence:
            return share > 0.5 if "mostly allowed" in sentence else 0 < share < 0.5
        if "always allowed" in sentence:
            return share == 1
        if re.match("only |allowed only |data may only ", sentence):
            return share > 0 and self.is_blocked(self.everything - named)
        if re.match("(also )?blocked", sentence):
            return self.is_blocked(self.select_any(sentence))
        if sentence.startswith("allowed"):
            self.rest -= self.select_any(sentence)
            return self.select_any(sentence) <= self.allowed
        assert re.search("^nothing |^you get no |(is|are) blocked$", sentence), sentence
        return self.is_blocked(named)

    def is_true_of_some(self, sentence, beyond):
        """Check that some things, or most, have nothing allowed beyond a limit."""
        self.is_rest_vague = True
        things = max(self.domain.factors, key=lambda factor: len(factor.keys))
        going_beyond = {scenario[self.domain.position(things.key)] for scenario in beyond & self.allowed}
        return len(going_beyond) < len(things.keys) / (2 if sentence.startswith("most") else 1)

    def is_true_of_reach(self, sentence):
        if match := re.fullmatch(r"some uses are blocked even (.+)", sentence):
            return bool(self.select(match[1]) - self.allowed)
        if match := re.fullmatch(r"blocked even (.+?): (.+)", sentence):
            return not self.select(match[1]) & self.select_any(match[2]) & self.allowed
        if match := re.fullmatch(r"nothing goes (further than )?(.+)", sentence):
            return self.is_blocked(self.find_further(match[2]) | (set() if match[1] else self.select(match[2])))

        statement, _except, exceptions = sentence.partition(", except ")
        subject, verb, place = re.fullmatch(
            r"(.+?) (stays?|go(?:es)? no further|may not go|may go) (.+)", statement
        ).groups()
        there = self.select(place)
        further = self.find_further(place)
        is_the_rest = subject.endswith(("the rest", "that data"))
        things = set(self.rest) if is_the_rest else self.select(subject)
        if subject in ("some data", "some other data", "most data"):
            self.is_rest_vague = True
            return bool(there & self.allowed) and self.is_true_of_some(subject, further)
        if is_the_rest and self.is_rest_vague:
            return bool(there & self.allowed)
        if not is_the_rest and subject != "everything":
            self.rest -= things
        if things & further & self.allowed:
            return False
        if verb == "may not go":
            return not things & there & self.allowed
        if verb != "may go" or subject.startswith("some of") or place.endswith("in some cases"):
            return bool(things & there & self.allowed)
        if subject.startswith("most of"):
            return len(things & there & self.allowed) > len(things & there) / 2
        excepted = things & self.select_any(exceptions)
        return things - further - excepted <= self.allowed and not excepted & there & self.allowed
