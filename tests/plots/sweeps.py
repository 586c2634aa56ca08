"""Labels and scores that are hard to put on an axis, shared with the explorers' tests."""

import numpy as np

RNG = np.random.default_rng(0)
Y = RNG.random(300) < 0.3
Z = RNG.normal(Y)
P = 1 / (1 + np.exp(-Z))

AWKWARD = {
    "probabilities": (Y, P),
    "float32": (Y, P.astype(np.float32)),
    "float16": (Y, P.astype(np.float16)),
    "ratings": (Y, np.round(Z).astype(int)),
    "negative": (Y, Z - 50),
    "tiny": (Y, P * 1e-14),
    "tinier": (Y, P * 1e-305),
    "huge": (Y, Z * 1e300),
    "far from zero": (Y, 1e12 + Z),
    "crowded below one": (Y, 1 - P * 1e-15),
    "an outlier": (Y, np.append(P[1:], 1e9)),
    "all equal": (Y, np.full(300, 0.3)),
    "all zero": (Y, np.zeros(300)),
    "all one": (Y, np.ones(300)),
    "all large": (Y, np.full(300, 1e20)),
    "two cases": (np.array([True, False]), np.array([0.2, 0.7])),
    "neighbouring floats": (np.array([True, False]), np.array([0.1 + 0.2, 0.3])),
    "few with ties": (Y[:40], P[:40].round(1)),
}
