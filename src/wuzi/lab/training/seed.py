"""Rule-of-thumb weights, from which the first generation of games is played."""

import numpy as np

from wuzi.engine.core.patterns import CODE_SHAPES, CODES
from wuzi.engine.core.state import (
    ACTIVATION_BITS,
    OTHER_CODE,
    OWN_CODE,
    POLICY_PER_LOGIT,
    WEIGHT_BITS,
)
from wuzi.engine.weights import TABLES, Weights

# The value of each line shape, from DEAD to LINE_FIVE.
_WORTH = np.array([0, 0, 0, 0.3, 1, 1.1, 1.2, 1.4, 2.6, 2.9, 2.8, 5, 0, 5])
_TEMPO = 1.25


def seed_weights() -> Weights:
    tables = {name: np.zeros(kind.shape) for name, kind in TABLES.items()}
    worth = _WORTH[CODE_SHAPES].sum(axis=1)
    # Squared, because lines that cross are worth more than lines apart.
    tables["rows"][:, :, 0] = worth**2 / 64 * (1 << ACTIVATION_BITS)
    tables["skip_weights"][:, 0] = np.array([_TEMPO, -1]) * (1 << WEIGHT_BITS)
    tables["policy"][:, :, OWN_CODE : OWN_CODE + CODES] = 0.6 * worth * POLICY_PER_LOGIT
    tables["policy"][:, :, OTHER_CODE : OTHER_CODE + CODES] = 0.5 * worth * POLICY_PER_LOGIT
    return Weights(tables, {"generation": 0})
