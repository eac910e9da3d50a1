"""Analyse a data set's decisions, without a questionnaire."""

import pandas as pd

from recommender.statistics.answers import Answers, tabulate_decisions
from recommender.statistics.effects import analyse_effects
from recommender.statistics.findings import Request


def analyse(data, **stated):
    answers = Answers(tabulate_decisions(data), items=pd.DataFrame(), conditions=pd.DataFrame())
    return analyse_effects(answers, Request.read(stated))
