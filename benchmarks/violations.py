"""Violation rules, on simulated people with planted rules. Run: python -m benchmarks.violations

A twentieth of their judgements are slips. F1 is for objections, against the planted rules.
"""

from collections.abc import Callable
from random import Random
from typing import Any

import numpy as np
import pandas as pd
from joblib import Parallel, delayed
from sklearn.ensemble import RandomForestClassifier
from sklearn.linear_model import LogisticRegression
from sklearn.metrics import f1_score
from sklearn.model_selection import ParameterGrid, StratifiedGroupKFold
from sklearn.svm import SVC
from sklearn.tree import DecisionTreeClassifier

from benchmarks.judges import automations, judges
from recommender.data.decisions import Flags
from smarthome.violations import lattice
from smarthome.violations.committee import Committee
from smarthome.violations.forests import as_box, encoded, forest, oversampled, paths
from smarthome.violations.learning import rules_from
from smarthome.violations.questions import most_telling
from smarthome.violations.reduction import Reducer, complexity
from smarthome.violations.situations import CONCERNS

SLIPS = 0.05
COUNTS = (10, 20, 30, 40, 50, 100)
MODELS: dict[str, tuple[Any, dict[str, list[Any]]]] = {
    "forest": (
        RandomForestClassifier,
        {"min_samples_leaf": [5, 20], "n_estimators": [30], "max_features": [0.5], "random_state": [0]},
    ),
    "tree": (DecisionTreeClassifier, {"min_samples_leaf": [5, 20, 60], "random_state": [0]}),
    "SVM": (SVC, {"C": [0.3, 3]}),
    "logistic": (LogisticRegression, {"C": [0.1, 10], "max_iter": [1000]}),
}


class Person:
    def __init__(self, kind: str, seed: int, every_place: bool) -> None:
        chance = Random(seed)
        theirs = automations(chance, every_place)
        self.concern, judge = judges(chance)[kind]
        self.situations = [situation for one in theirs for situation in one]
        self.groups = np.repeat(range(len(theirs)), list(map(len, theirs)))
        self.features, self.truth = encoded(self.situations), np.array(list(map(judge, self.situations)))
        slips = np.random.default_rng(seed).random((len(CONCERNS), len(self.truth))) < SLIPS
        self.said: np.ndarray = self.truth ^ slips[CONCERNS.index(self.concern)]
        self.first_answer = np.array([lattice.objects(self.concern, one) for one in self.situations])

    def judging(self, asked: list[int]) -> dict[int, bool]:
        return {at: self.said[at] for at in asked}

    def by_privet(self, asked: list[int]) -> Flags:
        judged = self.judging(asked)
        rules = rules_from(self.situations, judged, Committee(self.situations, self.concern).opinions(judged), 0)
        return np.asarray(Reducer(self.situations, self.first_answer).covered(rules).any(axis=0))

    def by_the_forest(self, asked: list[int]) -> Flags:
        return np.asarray(forest(self.features[asked], self.said[asked]).predict(self.features))

    def f1(self, asked: list[int], learner: Callable[[list[int]], Flags]) -> float:
        said = learner(asked) if len(set(self.said[asked])) == 2 else self.first_answer
        return float(f1_score(np.delete(self.truth, asked), np.delete(said, asked), zero_division=1))

    def folds(self, rows: np.ndarray, count: int) -> list[tuple[np.ndarray, np.ndarray]]:
        found = StratifiedGroupKFold(count).split(rows, self.said[rows], self.groups[rows])
        return [(rows[train], rows[test]) for train, test in found]

    def tuned(self, name: str, rows: np.ndarray) -> Any:
        kind, grid = MODELS[name]

        def fitted(options: dict[str, Any], train: np.ndarray) -> Any:
            return kind(**options).fit(*oversampled(self.features[train], self.said[train], 0))

        def inner(options: dict[str, Any]) -> float:
            return sum(
                f1_score(self.said[test], fitted(options, train).predict(self.features[test]))
                for train, test in self.folds(rows, 3)
            )

        return fitted(max(ParameterGrid(grid), key=inner), rows)


def nested(kind: str, seed: int) -> dict[str, Any]:
    person, sizes = Person(kind, seed, every_place=True), []
    said: dict[str, Flags] = {name: person.first_answer.copy() for name in ("lattice", *MODELS, "five steps", "shown")}
    for train, test in person.folds(np.arange(len(person.truth)), 5):
        models = {name: person.tuned(name, train) for name in MODELS}
        for name, model in models.items():
            said[name][test] = model.predict(person.features[test])
        rules = [as_box(path) for path in paths(models["forest"])]
        # As in a home, the automations are known before anyone judges them.
        reducer = Reducer(person.situations, models["forest"].predict(person.features))
        shown = reducer.readable(reduced := reducer.by_the_paper(rules))
        for name, theirs in {"five steps": reduced, "shown": shown}.items():
            said[name][test] = reducer.covered(theirs)[:, test].any(axis=0)
        sizes.append(
            {
                "cut, five steps": 1 - complexity(reduced) / complexity(rules),
                "cut, shown": 1 - complexity(shown) / complexity(rules),
                "rules": len(shown),
            }
        )
    return {
        "kind": kind,
        **{name: f1_score(person.truth, one) for name, one in said.items()},
        **dict(pd.DataFrame(sizes).mean()),
    }


def interviewed(*people: Person) -> list[int]:
    """The situations that Privet asks about, where each of these answers one concern about the same home."""
    committees, asked = [Committee(one.situations, one.concern) for one in people], list[int]()
    while len(asked) < max(COUNTS):
        opinions = [
            committee.opinions(one.judging(asked), len(asked))
            for committee, one in zip(committees, people, strict=True)
        ]
        asked += most_telling(opinions, asked, 1)
    return asked


def curves(kind: str, seed: int) -> list[dict[str, Any]]:
    """In one home, on the situations that were not judged."""
    person = Person(kind, seed, every_place=False)
    others = [other for other, (concern, _judge) in judges(Random(seed)).items() if concern != person.concern]
    drawn = np.random.default_rng([seed, 1]).permutation(len(person.truth)).tolist()
    ways = {
        "chosen": (interviewed(person), person.by_privet),
        "chosen for both concerns": (
            interviewed(person, Person(others[seed % len(others)], seed, every_place=False)),
            person.by_privet,
        ),
        "random": (drawn, person.by_privet),
        "random, forest alone": (drawn, person.by_the_forest),
    }
    return [
        {"kind": kind, "judgements": count}
        | {name: person.f1(asked[:count], learner) for name, (asked, learner) in ways.items()}
        for count in COUNTS
    ]


def main() -> None:
    kinds, run = list(judges(Random(0))), Parallel(2)
    print("Simulated people.\n\nNested cross-validation, grouped by automation:")
    table = pd.DataFrame(run(delayed(nested)(kind, seed) for kind in kinds for seed in (100, 101)))
    table = table.groupby("kind").mean()
    print(pd.concat([table, table.mean().to_frame("mean").T]).round(3).to_string())

    found = run(delayed(curves)(kind, seed) for kind in kinds for seed in range(100, 120))
    table = pd.DataFrame([row for rows in found for row in rows])
    print("\nF1 against the number of judgements:")
    print(table.groupby("judgements").mean(numeric_only=True).round(3).to_string())
    print(table[table["judgements"].isin([30, 100])].groupby(["kind", "judgements"]).mean().round(2).to_string())


if __name__ == "__main__":
    main()
