"""The AUC of inputs that favour a peer. A speed-up below 1 means that the peer wins."""

from collections.abc import Iterator
from functools import partial

import numpy as np
import rapidstats.metrics
import scors

from .areas import ROWS, our_auc, peer_aucs
from .samples import predictions
from .timing import Row, race


def run() -> Iterator[Row]:
    y, scores = predictions(100)
    yield from race("100 rows", partial(our_auc, y, scores), peer_aucs(y, scores), calls=50)

    y, scores = predictions(ROWS)
    for title, changed in ("11 distinct scores", scores.round(1)), ("float32", scores.astype("f4")):
        ours, peers = partial(our_auc, y, changed), peer_aucs(y, changed)
        yield from race(title, ours, peers, rounds=5, tolerance=1e-6)

    weight = np.random.default_rng(1).random(ROWS)
    peers = {
        "scors": partial(scors.roc_auc, y == 1, scores, weights=weight),
        "rapidstats": partial(rapidstats.metrics.roc_auc, y == 1, scores, sample_weight=weight),
    }
    yield from race("Weighted", partial(our_auc, y, scores, weight), peers, rounds=5)

    order = np.argsort(-scores)
    y, scores = y[order], scores[order]
    peers = peer_aucs(y, scores)
    peers["scors, told the order"] = partial(
        scors.roc_auc, y == 1, scores, order=scors.Order.DESCENDING
    )
    yield from race("Already sorted", partial(our_auc, y, scores), peers, rounds=5)
