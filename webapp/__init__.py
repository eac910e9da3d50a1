"""The Django project: settings, the command line, and the apps.

Every one of Privet's processes imports this first, so what must hold for all of them is set here.
"""

import gc
import os
from importlib.metadata import version

VERSION = version("privet")

# Processes run side by side, and the matrices are small, so a numeric library's threads would only fight each other.
# The libraries read these variables as they are loaded.
for _variable in ("OMP_NUM_THREADS", "OPENBLAS_NUM_THREADS", "MKL_NUM_THREADS"):
    os.environ.setdefault(_variable, "1")

# Python looks for cycles after every 700 new objects, which would take a fifth of the time that starting does.
gc.set_threshold(50_000)
