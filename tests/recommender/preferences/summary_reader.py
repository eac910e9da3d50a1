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
# What Privet asks about is not allowed, so each of these must be true in its plain form.
ASKING_FORMS = {
    "^privet asks before anything ": "nothing ",
    "^privet asks first about (.+)": r"\1 is blocked",
    "^privet asks first when ": "nothing is allowed when ",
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
                noun = (band.noun or f"“{band.label}”").lower()
                # A list can say a shared word once, as in "photos and video of you" or "your name or contacts".
                short_forms = noun.removeprefix("your ").split(" and ") if domain.checklist else []
                for word in [noun, noun.removesuffix(" of you"), *short_forms]:
                    self.vocabulary.setdefault(word, meaning)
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

    def read_name(self, name):
        rule, *exceptions = re.split(", except | and except ", name.lower())
        return self.select(rule).difference(*map(self.select, exceptions))

    def read_list(self, lines):
        """Return what a list says, and all that it calls an exception."""
        listed = set()
        excepted = set()
        for line in lines:
            if line.startswith("Except "):
                excepted |= listed & self.select(line.lower())
                listed -= excepted
            else:
                listed |= self.read_name(line)
                excepted |= self.select(line.lower().partition(", except ")[0]) - self.read_name(line)
        return listed, excepted

    def find_further(self, place):
        (scenario, *_others) = self.select(place)
        position = self.domain.position(self.ordered.key)
        further = self.ordered.keys[self.ordered.keys.index(scenario[position]) + 1 :]
        return {scenario for scenario in self.everything if scenario[position] in further}

    def check(self, summary, allowed_region, asking_region=None):
        self.allowed = list_scenarios(allowed_region) & self.everything
        self.asking = list_scenarios(asking_region) if asking_region else set()
        self.rest = set(self.everything)  # What no sentence has spoken of so far.
        self.is_rest_vague = False  # A sentence spoke of "some data", so nobody can tell what the rest is.
        self.denied = set()  # What sentences have said is not allowed.
        for sentence in re.split(r"\.(?: |$)", summary.text.lower())[:-1]:
            plain = re.sub(r"^but |^apart from that, | unless you agree$| without asking$", "", sentence)
            for asking_form, plain_form in ASKING_FORMS.items():
                plain = re.sub(asking_form, plain_form, plain)
            denied_before = set(self.denied)
            assert self.is_true(plain), f"“{sentence}” in: {summary.text}"
            admits_asking = re.search("privet asks|unless you agree|without asking|yet$", sentence)
            is_asked = (self.denied - denied_before) & self.asking
            assert admits_asking or not is_asked, f"“{sentence}” hides an “ask me” in: {summary.text}"
            assert self.asking or not admits_asking, f"Nothing is asked in: {summary.text}"

    def is_blocked(self, scenarios):
        self.rest -= scenarios
        self.denied |= scenarios
        return not scenarios & self.allowed

    def measure(self, scenarios):
        return len(scenarios & self.allowed) / len(scenarios or [None])

    def is_true(self, sentence):
        share = self.measure(self.everything)
        if sentence in SHARES:
            return SHARES[sentence][0] < share < SHARES[sentence][1]
        if sentence in ("everything is allowed", "nothing is allowed", "nothing is allowed yet"):
            return share == sentence.startswith("everything")
        if sentence == "for some things, privet asks you first":
            return share < 1
        if self.domain.checklist:
            return self.is_true_of_the_app(sentence)
        if self.ordered and re.search(r" (stays?|go|goes) |^that includes|^not every use", sentence):
            return self.is_true_of_reach(sentence)
        if re.search(r"the rest\b|kinds of data", sentence):
            return self.is_true_of_the_rest(sentence)
        return self.is_true_of_levels(sentence)

    def is_true_of_the_app(self, sentence):
        """Check a sentence about the fitness tracker."""
        if match := re.fullmatch(r"(?:nothing goes to|nothing is used for) (.+)", sentence):
            return self.is_blocked(self.select(match[1]))
        if match := re.fullmatch(r"data may (?:go to|be used for) (.+?)( in some cases)?", sentence):
            share = self.measure(self.select(match[1]))
            return 0 < share < 1 if match[2] else share == 1
        negation, verb, amount, data, spared = re.fullmatch(
            r"the app may (not )?(read|share) (all|most of|some of|only)?(.+?)(?:, but not (.+))?", sentence
        ).groups()
        groups = ("phone", "in_app") if verb == "read" else ("fitness",)
        column = {scenario for scenario in self.everything if scenario[0] in groups}
        named = self.select(data) & column
        if negation:
            return bool(named) and self.is_blocked(named)
        if spared and not self.is_blocked(self.select(spared) & column):
            return False
        share = self.measure(named)
        if amount == "only":
            return share > 0 and self.is_blocked(column - named)
        return {"all": share == 1, "most of": 0.5 < share < 1, "some of": 0 < share <= 0.5}[amount]

    def is_true_of_the_rest(self, sentence):
        share = self.measure(self.rest)
        if sentence == "the rest is blocked":
            return self.is_rest_vague or self.is_blocked(set(self.rest))
        return {
            "the rest is allowed": share == 1,
            "most of the rest is allowed": 0.5 < share < 1,
            "some of the rest is allowed": 0 < share < 1,
            "little of the rest is allowed": 0 < share < 0.1,
            "the rest is rarely allowed": 0 < share <= 0.3,
            "most kinds of data are allowed only in some cases": 0 < share < 1,
            "some kinds of data are allowed only in some cases": 0 < share < 1,
        }[sentence]

    def is_true_of_levels(self, sentence):
        if re.match(r"(some|some other) data is blocked", sentence):
            return self.is_true_of_some(beyond=self.everything)
        self.is_rest_vague |= "some other data" in sentence
        named = set().union(*map(self.select, sentence.split(", or when ")))
        share = self.measure(named)
        if sentence.endswith("allowed only in some cases"):
            return 0 < share < 1
        if sentence.endswith("rarely allowed"):
            return 0 < share <= 0.3
        if sentence.endswith(("mostly allowed", "always allowed")):
            self.rest -= named
            return share > 0.5 if "mostly" in sentence else share == 1
        if re.match("only |allowed only ", sentence):
            return share > 0 and self.is_blocked(self.everything - named)
        assert re.search("^nothing |^you get no |(is|are) blocked$", sentence), sentence
        return self.is_blocked(named)

    def is_true_of_some(self, beyond):
        """Check that some things have nothing allowed beyond a limit."""
        self.is_rest_vague = True
        things = max(self.domain.factors, key=lambda factor: len(factor.keys))
        going_beyond = {scenario[self.domain.position(things.key)] for scenario in beyond & self.allowed}
        return len(going_beyond) < len(things.keys)

    def is_true_of_reach(self, sentence):
        if match := re.fullmatch(r"not every use is allowed (.+)", sentence):
            return bool(self.select(match[1]) - self.allowed)
        if match := re.fullmatch(r"that includes (.+)", sentence):
            return all(self.select(name) & self.last_place & self.allowed for name in match[1].split(" and "))
        if match := re.fullmatch(r"nothing goes (further than )?(.+)", sentence):
            return self.is_blocked(self.find_further(match[2]) | (set() if match[1] else self.select(match[2])))

        subject, included, verb, place = re.fullmatch(
            r"(.+?)(?:, including (.+),)? (stays?|go(?:es)? no further|may not go|may go) (.+)", sentence
        ).groups()
        there = self.last_place = self.select(place)
        further = self.find_further(place)
        beyond = further | there if verb == "may not go" else further
        if included and not self.select(included) & there & self.allowed:
            return False
        if subject in ("some data", "some other data"):
            self.is_rest_vague = True
            return bool(there & self.allowed) if verb == "may go" else self.is_true_of_some(beyond)
        is_the_rest = subject.endswith(("the rest", "that data"))
        if is_the_rest and self.is_rest_vague:
            return verb != "may go" or bool(there & self.allowed)
        self.is_rest_vague |= "some other data" in subject
        things = set(self.rest) if is_the_rest else self.select(subject)
        if verb != "may go":
            is_limited = self.is_blocked(things & beyond)
            self.rest -= set() if subject == "everything" else things
            return is_limited
        if things & further & self.allowed:
            return False

        share = self.measure(things & there)
        self.rest -= set() if "your data" in subject else things
        if subject.startswith("some of") or place.endswith("in some cases"):
            return share > 0
        if subject.startswith(("most of", "nearly all", "all ")):
            return {"most": share > 0.5, "nearly": 0.9 < share < 1, "all": share == 1}[subject.split()[0]]
        return things - further <= self.allowed
