"""The costs that the beam search adds up, and its margins. docs/dev/follower.md says how they were set.

A *cost* is set like a negative log chance, against a turn that goes by the book and is seen as it was:
0.7 is half as likely, 2.3 a tenth, 4.6 a hundredth. A negative one is a refund.
"""

from collections import Counter
from collections.abc import Iterable
from math import exp, log

_PRIOR_TURNS = 12  # How many turns the table's figure for a habit is worth, against these players' own.


class Costs:
    # Readings of the points. The first five cap the cost of a count, however sure the camera is of another.
    one_out = 5.3  # A point is read one checker out.
    further_out = 1.6  # Added to `one_out` for each further checker.
    other_colour = 5.5  # The count is right and the colour wrong.
    buried = 1.9  # A pile has one more than can be seen.
    half_covered = 3.2  # A point beside a hidden one is read short, by any number.
    misread_alike = 1.8  # A point is out by just as much as before its checkers moved.
    alike_again = 0.4  # Multiplies a point's `misread_alike` each time running that it is out alike.
    reads_right = 1.2  # Added to a point's `misread_alike` each time that it reads right.
    glitch = 2.2  # The most that a reading counts for until the board is at rest.
    still_wrong = 0.12  # The share of a misreading that is charged again each turn while it lasts.
    rights_itself = 0.5  # A misreading that was there at rest goes away.
    moved_unseen = 1.2  # A hidden point has changed.

    # Readings of the dice
    third_face = 5.4  # The least for a face that the reader gave no chance to.
    sure_die = 11.0  # The most for any face of a die.

    # A throw
    called = 3.0  # A throw is invalid, as it looks.
    wrong_half = 1.0  # Added to `called` for the wrong half, which mistaking whose turn it is would suggest.
    overruled = 2.0  # A throw that was called is played all the same.
    void = 5.5  # A throw looks valid, but is made again.
    void_suspect = 2.0  # In place of `void`, if the throw looks doubtful or may be the one for who starts.
    overlooked = 3.0  # A lone die's partner is there, unseen.
    spare = 3.0  # A plain die beside the board is not the partner of the one on it.
    glimpsed = 2.5  # A lone die that lay for less than a second was a throw, not rolling or being pushed.
    no_die = 5.5  # For each plain die that is no part of a throw. A faint one costs less.
    lying_there = 3.0  # Dice that were on the board when the view came back are no throw.
    slid = 0.5  # The same dice have been moved within their half, in mid-turn.
    moved_aside = 1.0  # The same dice have been moved to the other half, or between turns.
    rolls_anyway = 0.5  # A player who is closed out throws.
    early = 3.5  # Dice are thrown before the last turn has ended.
    other_opener = 3.0  # The opening dice crossed into each other's halves.

    # A turn
    own_point = 0.5  # For each point that changes in mid-play.
    overplayed = 3.0  # For each checker too many that has moved while out of sight.
    choice = 0.6  # Multiplies the logarithm of the number of plays that a roll allows.
    dice_down = 0.9  # A turn ends with the dice still on the board.
    lifted = 1.0  # The dice are gone, but the turn has not ended.
    plays_on = 9.5  # A turn goes on after the dice are gone and the board has come to rest.
    unplayed = 1.0  # The board comes to rest with the dice gone and no checker moved.
    dice_back = -3.0  # Dice that were lifted in mid-turn are put back.
    last_checker = -2.0  # The play wins the game, and nobody changes a winning play.
    begun_unseen = 2.5  # Checkers move before any dice are seen.
    never_seen = 1.0  # A turn's dice are never seen.
    dance_missed = 1.5  # Added for an unseen turn in which no checker moves.
    unknown_roll = 2.9  # For choosing one roll and play among all that there could have been.
    illegal = 6.5  # A play is illegal.
    further_fault = 2.0  # For each misplaced checker of an illegal play, after the first.
    backwards = 4.5  # A checker goes backwards. Two misreadings often look so; players hardly ever do it.
    put_right = 0.7  # An illegal play is made again.
    hit_back = 1.5  # A blot is gone from a play that was first seen together with its reply.
    cut_short = 6.0  # The footage ends in mid-play.

    # The cube
    offered = 1.0  # A double, with the cube seen on the felt before a roll.
    put_back = 1.5  # An offered cube is seen where it was before, as after a pass.
    taken_anyway = 9.0  # Play goes on for the doubled stake although the cube was put back.
    handed_over = 3.0  # A double, with the cube first seen at the taker's side.
    doubled_unseen = 4.0  # A double, with the cube only seen to be gone.
    put_away = 1.5  # The cube is moved to the side by a player who has passed.
    not_the_cube = 5.0  # Something else is taken for the cube, or it stands where it means nothing.
    cube_hidden = 2.5  # The cube is out of view, and has not been turned.

    # Losing track of the game, and recovering
    lost = 9.0  # Play went on, or ended, in a way that no step describes.
    lost_blind = 1.0  # In place of `lost`, after a spell out of sight.
    mended = 0.8  # The share of standing misreadings refunded on losing track, as they may have been none.
    play_missed = 1.5  # The last roll's play is part of what was lost.
    throw_missed = 3.0  # For each throw while lost.
    point_missed = 1.5  # For each point that changes after a throw while lost.
    point_unseen = 1.5  # For each point that changed out of sight while lost, up to two turns' worth.
    rest_missed = 1.5  # For each time that the board comes to rest while lost.
    gap = 3.0  # Following starts again from the board as it stands.
    gap_point = 1.0  # Added to `gap` for each point that has changed.
    joined = 2.0  # The game began before the recording.
    set_up = -5.0  # The starting position is seen, which does not come about by chance.
    pip = 0.02  # For each pip of a joined game: checkers are likelier to have moved towards home than away.
    given_up = 1.0  # The checkers were swept up before the game's end.
    race_lost = -4.5  # In place of `given_up`, where one side has no hope.
    passed = -6.0  # In place of `given_up`, after a double.
    turned = 4.0  # The board, or the picture, was turned round.

    _HABITS = ("dice_down", "begun_unseen", "never_seen", "moved_aside")

    def __init__(self) -> None:
        self._turns = 0
        self._seen = Counter[str]()

    def learn(self, habits: Iterable[str]) -> None:
        """Lower the costs of these players' habits, given the costs charged to one more settled turn."""
        self._turns += 1
        self._seen.update(set(habits))
        for cost_name in self._HABITS:
            usual = getattr(Costs, cost_name)
            share = (self._seen[cost_name] + _PRIOR_TURNS * exp(-usual)) / (self._turns + _PRIOR_TURNS)
            setattr(self, cost_name, min(usual, max(usual / 2, -log(share))))


CALL_MARGIN = 2.3  # The lead that a call needs over every innocent hypothesis. A closer rival is asked about.
ASK_ILLEGAL_MARGIN = 3.5  # A rival with an illegal play is asked about from this far behind.
HYSTERESIS = 1.0  # The lead that a hypothesis needs to replace what has been shown.
BEAM_WIDTH = 16.0  # How far a hypothesis may trail the best and stay in the beam.
PHASE_BEAM_WIDTH = 7.5  # How far it may trail the best in its own phase.
