"""A figure with its finding in words, cut into its panels so that a phone can stack them."""

import base64
import io
from html import escape

import numpy as np
from PIL import Image

GAP = 5  # pixels: wider than the space between two letters


def image(png: str, alt: str, style: str = "") -> str:
    return f'<img alt="{escape(alt)}" style="{style}" src="data:image/png;base64,{png.strip()}">'


def as_html(png: str, alt: str, panels: int = 1) -> str:
    if panels == 1:
        return image(png, alt)
    whole = Image.open(io.BytesIO(base64.b64decode(png))).convert("RGB")
    cuts, parts = [0, *_gaps(whole, panels), whole.width], []
    for left, right in zip(cuts, cuts[1:]):
        whole.crop((left, 0, right, whole.height)).save(file := io.BytesIO(), "png")
        part = base64.b64encode(file.getvalue()).decode()
        parts.append(image(part, "", f"--panel-width: {right - left}"))
    return f'<div class="panels" role="img" aria-label="{escape(alt)}">{"".join(parts)}</div>'


def _gaps(picture: Image.Image, panels: int) -> list[int]:
    """The first blank strip after each panel but the last."""
    is_ink = np.asarray(picture).min(axis=2) < 240
    is_blank = np.convolve(is_ink.any(axis=0), np.ones(GAP), "same") == 0
    # The longest strokes in a picture are its panels' bottom edges.
    edges = np.diff(is_ink.astype(int), axis=1, prepend=0, append=0)
    rows, starts = np.nonzero(edges == 1)
    ends = np.nonzero(edges == -1)[1]
    is_long = ends - starts > picture.width / panels / 3
    ends = ends[is_long & (rows == rows[is_long].max())]
    if len(ends) != panels:
        raise ValueError(f"A figure's cell says panels={panels}, but it has {len(ends)} in a row.")
    return [int(end + is_blank[end:].argmax()) for end in ends[:-1]]
