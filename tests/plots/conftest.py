import matplotlib.pyplot as plt
import pytest


@pytest.fixture(autouse=True)
def every_figure_can_be_drawn():
    """Matplotlib finds some faults, such as bad mathematics in a label, only when it draws."""
    plt.switch_backend("agg")
    yield
    try:
        for number in plt.get_fignums():
            plt.figure(number).canvas.draw()
    finally:
        plt.close("all")
