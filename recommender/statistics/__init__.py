"""A study's statistics. Where a number cannot be had, a sentence says why.

    reports.py                `recommender.report`, from a file to its findings
    analysis.py               the whole report. Start reading here
    answers.py                what it is computed from. reading/ makes that of files
    findings.py               what the researcher asks for, and what a report holds
    writing/                  the methods paragraph, tables and R script for a paper

The decisions and ratings:

    effects.py                their analysis, step by step. effect_findings.py holds its results
    allow_rates.py            how often each level is allowed, or its mean rating, with an interval
    heat_maps.py              the same for every two factors
    model_choice.py           the rows, terms and family of the model. vignette_choice.py finds shared vignettes
    mixed/                    fitting and testing mixed models
    level_effects.py          odds ratios and pairwise contrasts
    simple_effects.py         what a significant interaction comes to
    scale_scores.py           a questionnaire's scale as a covariate
    mediation.py              what acts on the other ratings, and whether factors act through them
    least_squares.py          a factor's influence, and the share of it that ratings carry
    layout_proposal.py        from the tests to sections of switches

The questionnaire:

    questionnaires.py         its analysis, step by step
    reliability.py            reversed items, Cronbach's alpha, and validity
    scale_means.py            what conditions do to a scale's score
    path_models.py            paths between scales and conditions
    structural_models.py      fitting a factor analysis or path model, and its fit indices
    path_effects.py           total and indirect effects, and contrasts between conditions
    lavaan.py                 the same model as an R script
    page_times.py             the time on each page, by condition

Before a study:

    power.py                  simulating it with a stated effect. power_findings.py holds the results
    sample_sizes.py           the numbers of people to try, and how many are enough

The web process imports the findings, layout_proposal.py, reading/ and writing/, so those must not load statsmodels.
"""
