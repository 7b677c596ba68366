"""The nets, what goes into them and what comes out. tools/train builds them to this layout."""

import math
import os
import threading
from enum import IntEnum
from functools import cache
from pathlib import Path
from typing import Any

import cv2
import numpy as np
from numpy.typing import NDArray

from vision.native import MissingRuntimeError, missing_runtime

Array = NDArray[Any]

MODELS = Path(__file__).parent / "models"
STRIDE = 4  # Pixels to a cell of the locator's and the spotter's maps.
BLOCK = 16  # Their pictures' sides are multiples of this.

# The spotter sees the playing surface straightened to this size, and other dice at about this edge.
FELT_PX = (416, 384)
SPOTTED_EDGE_PX = 14.0
OVERVIEW_SCALE = 0.3  # Of that, at which the locator looks for arms.

# The reader sees one die in a square of this many pixels, which is this many die edges wide.
CROP_PX = 48
CROP_EDGES = 2.4

# The counters see the whole straightened board, with its rim, shrunk to this size. They sum up each strip
# in a token: the 24 slots, and then the bar from its far end and its near one.
COUNTED_PX = (416, 368)
STRIPS, TOKEN = 26, 192

# The tray spotter sees what is beside one end of the board at this size, with the board to the right, and
# answers for cells of this size. It needs more pixels along the tray, where checkers stand on edge.
END_PX, END_CELL_PX = (48, 560), (4, 2)
END_BOX = (-32, 16, 76, 464)  # On the canvas, for the left end.
# Its two maps, as logits: a peak in the middle of what shows of each checker, and that it is of the dark set.
OFF_PEAK, OFF_IS_DARK = 0, 1


class Region(IntEnum):
    """The locator's maps: the playing surface, twice the angle of its rows, and what covers it."""

    FELT = 0
    COS = 1
    SIN = 2
    HAND = 3
    THING = 4


class Spot(IntEnum):
    """The spotter's maps. The first five peak at a centre; the rest describe what is there."""

    DIE = 0
    CUBE = 1
    CHECKER = 2  # The middle of a visible top face.
    TIP = 3
    BASE = 4  # The middle of a point's base, even under a checker.
    HAND = 5
    LIGHT = 6
    ON_BAR = 7
    RAISED = 8
    COVERS_ONE = 9  # At least one checker is hidden squarely beneath.
    COVERS_TWO = 10
    DIE_SIZE = 11  # The logarithm of its edge over SPOTTED_EDGE_PX. All the others are logits.
    FELT = 12  # Either half of the playing surface, whatever is on it.
    THING = 13  # A cup, a clock or a phone.


# Columns of the reader's answer. Lies are flat, cocked, on a checker, on the rim. The shift to the
# die's centre is in half crops, the growth is a logarithm, and the lean is the top face's normal.
# The cube's net answers alike, with 2 to 64 for faces, and knows no lie or lean.
PRESENT, FACES, LIES, SHIFT, GROWTH, LEAN = 0, slice(1, 7), slice(7, 11), slice(11, 13), 13, slice(14, 16)
# Columns of a counter's answer for a slot, all logits: of each count from 0 to 15, of the checkers being the
# light ones, and of their being covered. For the bar it gives each count's, of the light set and the dark.
HOW_MANY, IS_LIGHT, IS_COVERED, MOST_ON_BAR = slice(0, 16), 16, 17, 5


_loading = threading.Lock()  # Or several tables' threads would each load a copy.


def session(name: str) -> Any:
    with _loading:
        return _loaded(name)


@cache
def _loaded(name: str) -> Any:
    # ONNX Runtime reports to its makers unless told not to before it loads. On Windows it must be told after.
    os.environ["ORT_DISABLE_TELEMETRY"] = "1"
    try:
        import onnxruntime
    except ImportError as error:
        if message := missing_runtime(str(error)):
            raise MissingRuntimeError(message) from error
        raise

    onnxruntime.disable_telemetry_events()
    options = onnxruntime.SessionOptions()
    # The other core decodes video. Picture sizes vary, so a memory arena would only grow.
    options.intra_op_num_threads = 1
    options.enable_cpu_mem_arena = False
    options.log_severity_level = 3
    return onnxruntime.InferenceSession(MODELS / f"{name}.onnx", options, providers=["CPUExecutionProvider"])


def use(folder: Path) -> None:
    """Take the nets from another folder from now on, as training and benchmarks must."""
    global MODELS
    MODELS = folder
    _loaded.cache_clear()


def _planes(pictures: Array) -> Array:
    return np.ascontiguousarray(pictures.transpose(0, 3, 1, 2), np.float32)


def run_maps(name: str, picture: Array) -> Array:
    """The maps of the locator or the spotter for a BGR picture of any size."""
    height, width = picture.shape[:2]
    padded = cv2.copyMakeBorder(picture, 0, -height % BLOCK, 0, -width % BLOCK, cv2.BORDER_REPLICATE)
    maps: Array = session(name).run(None, {"picture": _planes(padded[None])})[0][0]
    return maps[:, : -(-height // STRIDE), : -(-width // STRIDE)]


def run_reader(name: str, crops: Array, views: Array) -> Array:
    """Returns the answer of the reader or the cube's net for each crop.

    A view is (1, sine of the camera's tilt) for a crop turned so that up is up, or (0, 0) if unknown.
    """
    answers: Array = session(name).run(None, {"picture": _planes(crops), "view": views.astype(np.float32)})[0]
    return answers


def run_counter(
    name: str, part: Array, offsets: Array, columns: Array, strips: Array, tokens: Array
) -> list[Array]:
    """Returns a counter's answers for the 24 slots and for the bar, and the tokens that they come from.

    Only the tokens of `strips` are made anew, from a `part` of its picture. `offsets` are the pixels from
    each strip's usual place in the whole to where it is in the part.
    `columns` are the middles of a row's 12 points, as shares of the playing surface's width.
    """
    inputs = {
        "picture": _planes(part[None]),
        "offsets": offsets.astype(np.float32),
        "columns": columns[None].astype(np.float32),
        "strips": strips.astype(np.int64),
        "tokens": tokens[None],
    }
    return [answer[0] for answer in session(name).run(None, inputs)]


def run_tray_spotter(end: Array, sets: Array) -> Array:
    """Returns the maps for one end. `sets` are the BGR colours of the light set and the dark."""
    inputs = {"picture": _planes(end[None]), "sets": sets[None].astype(np.float32)}
    maps: Array = session("tray_spotter").run(None, inputs)[0][0]
    return maps


def sigmoid(logits: Array) -> Array:
    chances: Array = 1 / (1 + np.exp(-np.clip(logits, -30, 30)))
    return chances


def chance(logit: float) -> float:
    return 0.5 + 0.5 * math.tanh(logit / 2)


def softmax(logits: Array) -> Array:
    powers = np.exp(logits - logits.max(-1, keepdims=True))
    chances: Array = powers / powers.sum(-1, keepdims=True)
    return chances
