"""The method `personal`: the probability that one person allows each scenario.

It is a probit mixed model whose random effects come from a Gaussian mixture. Given a person's mixture component,
it is also a Gaussian process classifier over scenarios, and that is how the code computes with it.

How the model thinks an answer comes about
------------------------------------------
A *term* is a set of factors: each single factor, each pair of influential ones, and all of them together. A *cell*
of a term is one level of each of its factors, so a scenario x lies in one cell c_t(x) of each term t.

Once, for everyone:

1. Each cell gets a shared effect                    beta_t[c] ~ N(0, s_t)

For each person:

2. They belong to a component of the mixture         k ~ Categorical(pi)
3. They get an intercept and a weight for each level w ~ N(mu_k, Sigma),  Sigma = D' D + diag(psi)
4. They get an effect of their own in each cell      u_t[c] ~ N(0, v_t),  with v_t = 0 for single factors

For each scenario x that they are asked about, with z(x) the 0/1 vector of the intercept and x's levels:

5. Their *lean*, the latent value, is                f(x) = z(x) . w + sum_t (beta_t[c_t(x)] + u_t[c_t(x)])
6. They allow it (y = 1) or deny it (y = -1)         y = sign(f(x) + e),  e ~ N(0, noise_k)

With w and u integrated out, the leans of a person of component k are a Gaussian process:

    m_k(x)   = z(x) . mu_k + sum_t beta_t[c_t(x)]
    K(x, x') = z(x) Sigma z(x') + sum_t v_t [c_t(x) = c_t(x')]

Learning takes the model as it stands above. Predicting gives it heavier tails: each person also has a *spread* g, one
of a few fixed numbers, and their covariance is g K. So answers can show how far someone departs from other people.

Symbols
-------
    Symbol   Shape                       `ParameterEstimate`           `Population` (stored)
    pi       (n_components,)             mixing_proportions            kinds[k].share
    mu       (n_components, n_weights)   component_means               kinds[k].mean
    noise    (n_components,)             noise_variances (fixed)       kinds[k].noise
    D        (n_directions, n_weights)   loadings                      directions
    psi      (n_weights,)                unique_variances              variances
    beta_t   (n_cells of t,)             shared_effects[t]             terms[t].effects
    s        (n_terms,)                  shared_variances              not needed to predict
    v        (n_terms,)                  own_variances                 terms[t].variance
    g        (n_spreads,)                not learned                   spreads

Which file does what
--------------------
Used by both learning and predicting:

    parameters.py                 `Population`, the stored parameters
    design.py                     z(x) and c_t(x)
    expectation_propagation.py    from m, K and a person's answers to a Gaussian posterior over their leans

Learning the parameters from many people's decisions:

    expectation_maximisation.py   `learn_population`, the loop. Start reading here
    training_data.py, batches.py  the choice of terms and weights, and the answers as padded arrays
    estimate.py                   the parameters as arrays: where they start, and how they are stored
    e_step.py                     parameters -> `SufficientStatistics`
    m_step.py                     `SufficientStatistics` -> better parameters
    momentum.py                   where the next round starts, so that fewer rounds are needed
    small_components.py           what is taken out of a `Population` before it is shared as a file

Predicting for one person:

    prediction.py                 `PersonalModel`: probabilities, and the worth of a question. Start reading here
    prior.py                      m and K, from a `Population`
    own_effects.py                the part of K that a person's own effects give
    posterior.py                  the leans at new scenarios, given a person's answers
    tailored_model.py             from probabilities to a few rules
    compact_model.py              from probabilities to the best of some given profiles

Each module gives its own equations and sources. tests/recommender/personal/reference.py computes the same things
slowly, with loops, and the tests hold these modules to it.
"""
