"""The numbers by which the nets' answers about dice are weighed. `tools.train.calibrate` can fit them."""

import json
from dataclasses import dataclass
from functools import cache
from pathlib import Path

from vision import nets

FILE = "odds.json"


@dataclass
class Odds:
    # Log odds that are added to a candidate's on a board.
    on_board: float  # For any: boards have other look-alikes than the reader's examples had.
    reader: float  # Times the reader's own.
    clear_face: float  # Times the logarithm of its likeliest face's chance: look-alikes show no clear face.
    heat: float  # Times the logarithm of the spotter's heat: the spotter sees the surroundings.
    misfit: float  # Taken off, times the logarithm of how far its size is from the plainest die's.
    mirrored: float  # Taken off, if a look-alike lies at its mirror image on the board.
    seldom: float  # On a checker or off the felt, which is just where glints, hinges and clutter are.
    beside: float  # Again, if it is past the rim.
    lone: float  # Of one die on the felt, against none or two.
    # Logarithms of the weight of a lie.
    cocked: float  # These three turn the training mix of lies into something nearer a game's.
    on_checker: float
    on_rim: float
    no_room: float  # Flat, where a checker was seen.
    no_prop: float  # Cocked, with nothing seen to lean on.
    no_checker: float  # On a checker where none was seen, and not flat on a round pattern.
    same_lean: float  # Cocked, and leaning as another die does.
    # Powers, where 1 takes the reader at its word.
    faces: float  # Of its chance of each face.
    lens_shown: float  # Of how much less cocked it finds the dice through a long lens.
    # Chances.
    both_cocked: float  # That the view is to blame, if both dice look cocked.
    zoomed: float  # That the picture is zoomed or cropped, where its corners do not tell.
    hides_a_die: float  # That a lone die's twin is hidden, over the share of its half that is.
    behind_a_thing: float  # The same, over the share that cups and clocks take up.
    hard_to_see: float  # The heat, times its face's chance, of a die whose twin would not be overlooked.
    refused: float  # The heat above which a peak that the reader refuses may still be the twin.
    # With no board, the reader's log odds are taken as even at this value, and as so much steeper.
    loose_even: float
    loose_steeper: float


@cache
def _read(folder: Path) -> Odds:
    return Odds(**json.loads((folder / FILE).read_bytes()))


def fitted_odds() -> Odds:
    """Those that lie beside the nets in use."""
    return _read(nets.MODELS)
