"""From a few judgements to a person's rules, and to what to ask them next."""

from collections.abc import Collection, Mapping, Sequence
from random import Random

from recommender.data.decisions import Flags
from recommender.regions import Box
from smarthome.violations.committee import Committee
from smarthome.violations.forests import as_box, encoded, everything, forest, paths
from smarthome.violations.questions import most_telling
from smarthome.violations.reduction import Reducer
from smarthome.violations.situations import CONCERNS, Concern, Situation, factors
from smarthome.violations.views import Learned, Rule, Views

MAX_SITUATIONS = 3000
QUESTIONS_AHEAD = 6
OBJECTING = 0.4  # Of the committee. A little under half, since a missed objection is the worse mistake.


def learn(views: Views, present: Collection[Situation], seed: int = 0) -> Learned:
    """`present` are the situations that the home's automations can be in."""
    unjudged = sorted(set(present) - set(views.judged))
    situations = [*views.judged, *Random(seed).sample(unjudged, min(len(unjudged), MAX_SITUATIONS))]
    if not situations:
        return Learned()
    opinions, concerns, rules = [], [], []
    for concern in CONCERNS:
        judged = {at: getattr(one, concern) for at, one in enumerate(views.judged.values())}
        opinions.append(Committee(situations, concern).opinions(judged, seed))
        if len(set(judged.values())) == 2:
            concerns.append(concern)
            rules += [_as_rule(concern, box) for box in rules_from(situations, judged, opinions[-1], seed)]
    questions = [situations[at] for at in most_telling(opinions, range(len(views.judged)), QUESTIONS_AHEAD)]
    return Learned(concerns=tuple(concerns), rules=tuple(rules), questions=tuple(questions))


def rules_from(situations: Sequence[Situation], judged: Mapping[int, bool], opinions: Flags, seed: int) -> list[Box]:
    """The forest learns from the judgements, and from the committee's opinion of what was not judged."""
    labels, features = opinions.mean(axis=0) > OBJECTING, encoded(situations)
    labels[list(judged)] = list(judged.values())
    fitted = forest(features, labels, seed, n_estimators=30)
    reducer = Reducer(situations, fitted.predict(features))
    return reducer.readable(reducer.by_the_paper([as_box(path) for path in paths(fitted)]))


def _as_rule(concern: Concern, box: Box) -> Rule:
    named = zip(factors(), box, everything(), strict=True)
    return Rule(concern=concern, levels={key: tuple(sorted(levels)) for key, levels, every in named if levels != every})
