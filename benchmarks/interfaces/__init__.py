"""Time each interface on a small, a usual and a ten-times input, beside the released commit.

A *case* takes a scale (1, 10 or 100) and a scratch folder, prepares its input, and returns the action to be timed. Each
module lists its cases in `CASES`. They run against both commits, so they use only what the user docs describe.
"""
