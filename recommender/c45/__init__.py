"""Quinlan's C4.5 decision trees, as Weka's J48 builds them.

A tree is built from training cases, each with a value for every attribute and a class. In Privet a case is a decision,
an attribute is a factor, its values are the levels, and the classes are deny and allow. There are three steps.

1. Grow. For a set of cases T, split by an attribute X into T_1 ... T_n, where p_j is the share of class j:

       info(T)       = -sum_j p_j log2(p_j)
       gain(X)       = info(T) - sum_i |T_i| / |T| * info(T_i)
       split_info(X) = -sum_i |T_i| / |T| * log2(|T_i| / |T|)
       gain_ratio(X) = gain(X) / split_info(X)

   A node tests the attribute of the highest gain ratio, among those whose gain is at least average.

2. Collapse. A subtree that makes no fewer training errors than a leaf in its place becomes that leaf.

3. Prune. From the leaves up, each subtree is compared with a leaf, and with its largest branch (subtree raising), by a
   pessimistic estimate of their errors on new cases. `compiled/error_estimates.py` has the equations.

Two builders give the same trees. `compiled/` is what the learners call, thousands of times a run. It is fast because it
prunes as it grows. `general/` takes the steps in turn, in plain NumPy. It is the easier one to read, and also takes
numeric attributes, missing values and more than two classes. `classifier.py` chooses between them.
"""
