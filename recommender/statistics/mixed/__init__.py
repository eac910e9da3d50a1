"""Mixed models with a random intercept for the person and, where people share vignettes, one for the vignette.

models.py             fitting a formula to a tidy table, and testing a term. Start reading here
shared_vignettes.py   recognising that people judged the same vignettes
design.py             from a table's columns to a model's matrix
random_intercepts.py  the linear algebra of people crossed with vignettes
logistic.py           the logistic and the cumulative-logit model, by Laplace's approximation
quasi_newton.py       the optimiser that fits those
linear.py             the linear model, by REML
working_model.py      any fitted model as a linear one, which is what the tests need
small_samples.py      the vignettes' variance by REML, and Satterthwaite's degrees of freedom
inference.py          tests and intervals that allow for few vignettes, and for people who differ in their slopes
"""
