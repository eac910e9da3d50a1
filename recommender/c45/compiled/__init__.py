"""The fast C4.5 builder, compiled by numba. It takes two classes and nominal attributes without missing values.

`building.py` is the way in, `search.py` has the algorithm, and `flat_arrays.py` explains the data that it works on.
Some habits here serve only speed: arrays are allocated once and passed down as scratch space, and an index has an
unsigned type where that spares numba its check for a negative one.
"""
