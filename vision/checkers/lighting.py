"""How shade and a mirrored lamp change the look of a checker. All costs are negative log chances."""

from itertools import product

import numpy as np

from vision.geometry import CANVAS_PX
from vision.nets import Array

# Shade scales a colour, and glare adds white to it. Glare is measured by how bright it would make black.
_SHADES, _GLARES = np.linspace(-2, 1, 16), np.linspace(0, 0.95, 16)
_SHADE_COSTS = 2 * np.log1p((_SHADES / 0.6) ** 2)
_HUE_NOISE, _LEVEL_NOISE = 4.0, 10.0  # Levels by which checkers of one set differ, in the same light.
_IN_NOISES = np.column_stack([(np.eye(3) - 1 / 3) / _HUE_NOISE, np.full(3, 1 / 3 / _LEVEL_NOISE)])
_LAMP_SLACK = 0.15  # The share by which glare may differ from what its lamp would give.
_STRAY = 4.0  # For black turned white where no lamp is mirrored. Less, and it explains any tinted white.

# A lamp is where on the canvas it is mirrored, how far that spreads, and its glare there. The first is none.
LAMPS = np.array(
    [
        (0, 0, 1, 0),
        *(
            (x, y, spread, glare)
            for spread, steps in ((70, 7), (130, 5), (230, 4))
            for x, y in product(*(np.linspace(0, side, steps) for side in CANVAS_PX))
            for glare in (0.35, 0.6, 0.9)
        ),
    ],
    np.float32,
)


def misfits(colours: Array, tops: Array) -> Array:
    """Returns the cost of a checker of a colour looking so, by colour, top and strength of glare."""
    shaded = np.multiply.outer(np.exp(_SHADES), (colours / 255) ** 2)[:, :, None]
    due = (255 * np.sqrt((shaded + _GLARES[:, None] ** 2).clip(0, 1)) @ _IN_NOISES).astype(np.float32)
    seen = (tops @ _IN_NOISES).astype(np.float32)
    squares = (seen**2).sum(1) + (due**2).sum(-1, keepdims=True) - 2 * due @ seen.T
    costs: Array = (4 * np.log1p(squares / 8) + _SHADE_COSTS[:, None, None, None].astype(np.float32)).min(0)
    return costs.transpose(0, 2, 1)


def glare_at(lamps: Array, centres: Array) -> Array:
    """Returns the strength of glare, by lamp and pixel of the canvas."""
    squares = ((lamps[:, None, :2] - centres.astype(np.float32)) ** 2).sum(2)
    glare: Array = lamps[:, 3:] * np.exp(-squares / (2 * lamps[:, 2:3] ** 2))
    return glare


def in_light(misfit: Array, glare: Array) -> Array:
    """Returns the cost in whatever light best explains it, by lamp, colour and top."""
    due = glare.T
    off = (np.abs(_GLARES.astype(np.float32)[:, None, None] - due) - _LAMP_SLACK * due).clip(0)
    costs: Array = (misfit.T[..., None] + (3.2 * np.sqrt(off) + _STRAY * off**2)[:, :, None]).min(0).T
    return costs
