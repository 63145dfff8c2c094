"""On the path of every process that a test starts, so that its dice are seeded too."""

import random

random.seed(1)
