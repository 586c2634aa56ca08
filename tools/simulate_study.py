"""Write data/simulated_study.csv, the sample file of lesson 10. No row is a real person."""

from pathlib import Path

import numpy as np
import pandas as pd

PATIENTS = 240


def simulated_study() -> pd.DataFrame:
    rng = np.random.default_rng(0)
    poor = rng.random(PATIENTS) < 0.35
    shared = rng.normal(size=PATIENTS)  # the markers of one patient rise and fall together

    def marker(separation: float) -> np.ndarray:
        return separation * poor + 0.7 * shared + np.sqrt(1 - 0.7**2) * rng.normal(size=PATIENTS)

    study = pd.DataFrame(
        {
            "simulated_id": [f"SIM-{n:03}" for n in range(1, PATIENTS + 1)],
            "site": rng.choice(["North", "South"], PATIENTS),
            "outcome": np.where(poor, "Poor", "Good"),
            "marker_a": np.exp(2 + 0.4 * marker(1.6)).round(1),
            "marker_b": (50 + 10 * marker(1.1)).round(),
            "marker_c": np.exp(0.5 * marker(0.5)).round(2),
        }
    )
    for column, gaps in {"outcome": 3, "marker_a": 6, "marker_b": 14, "marker_c": 2}.items():
        study.loc[rng.choice(PATIENTS, gaps, replace=False), column] = None
    return study


if __name__ == "__main__":
    target = Path(__file__).parents[1] / "data" / "simulated_study.csv"
    simulated_study().to_csv(target, index=False, float_format="%g")
