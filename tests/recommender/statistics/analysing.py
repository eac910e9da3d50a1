"""Simulate a study's file, and analyse a data set's decisions."""

import pandas as pd

from benchmarks.vignette_studies import VignetteStudy
from recommender.statistics.answers import Answers, tabulate_decisions
from recommender.statistics.effects import analyse_effects
from recommender.statistics.findings import Request


def analyse(data, **stated):
    answers = Answers(tabulate_decisions(data), items=pd.DataFrame(), conditions=pd.DataFrame())
    return analyse_effects(answers, Request.read(stated))


def simulate_table(seed=0, **design):
    """Simulate a study as a researcher's file would have it, with `decision` or else `rating`."""
    study = VignetteStudy(**{"people": 30} | design)
    table = study.simulate(seed)
    table["vignette"] = "v" + table["vignette"].astype(str)
    table["kind"] = table["kind"].map({0: "ads", 1: "care"})
    table["place"] = table["place"].map({0: "car", 1: "home", 2: "work"})
    table["framing"] = table["framing"].map({0: "gain", 1: "loss", 2: "plain"})
    table["topic"] = table["topic"].map(lambda number: "abcdefghijkl"[number])
    if study.family == "logistic":
        table["decision"] = table.pop("answer").map({0: "deny", 1: "allow"})
    return table.rename(columns={"answer": "rating"})
