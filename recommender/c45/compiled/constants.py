"""J48's fixed numbers, which both builders must share.

They are in this folder because numba builds them into the compiled code, and any change in this folder outdates that.
"""

# Two floats that differ by less than this are equal.
EPSILON = 1e-6
# A gain this far below the average still counts as average.
GAIN_TOLERANCE = 1e-3
# An attribute is many-valued if its number of values is at least this share of all training cases. Its gain is high by
# chance alone, so it is left out of the average, unless every attribute is many-valued.
MANY_VALUES_SHARE = 0.3
# In pruning, the simpler tree wins unless it is expected to make this many more errors.
PRUNING_MARGIN = 0.1
# A test must send at least `min_leaf` cases down each of this many branches.
MIN_LARGE_BRANCHES = 2
