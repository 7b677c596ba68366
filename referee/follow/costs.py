"""The one table of costs. docs/decoder.md says how they were set, and how to add a habit.

A *cost* is a negative log chance, against a turn that goes by the book and is seen as it was:
0.7 is half as likely, 2.3 a tenth, 4.6 a hundredth.
"""

from collections import Counter
from collections.abc import Iterable
from math import exp, log

_STRANGERS = 12  # How many turns the table's figure for a habit is worth, against these players' own.


class Costs:
    # Readings. However sure it seems, a point may be
    one_out = 5.3  # a checker out,
    further_out = 1.6  # and so much more for each after that;
    other_colour = 5.5
    buried = 1.9  # a pile with one more than can be seen;
    half_covered = 3.2  # or short of any number, beside a point that is hidden.
    misread_alike = 1.8  # The point was out by just as much before its checkers moved.
    alike_again = 0.4  # The share of that which is left after each time running that it is so.
    reads_right = 1.2  # And how much dearer it gets each time that it is not.
    glitch = 2.2  # The most that a reading counts for until the board is at rest.
    still_wrong = 0.12  # The share of a misreading that is paid again each turn for as long as it lasts.
    rights_itself = 0.5  # A misreading that was there at rest goes away.
    moved_unseen = 1.2  # A hidden point has changed.
    third_face = 5.4  # The least for a face that the reader gave no thought to.
    sure_die = 11.0  # The most for any face of a die.

    # A throw
    called = 3.0  # It is invalid, as it looks.
    wrong_half = 1.0  # More for that fault, which is easily imagined by mistaking whose turn it is.
    overruled = 2.0  # It is played all the same.
    void = 5.5  # It looks valid, but is thrown again;
    void_suspect = 2.0  # less if it looks doubtful, or may be the throw for who starts.
    overlooked = 3.0  # A lone die's twin is there, unseen.
    spare = 3.0  # For a plain die beside the board that is not the twin of one on it.
    glimpsed = 2.5  # A lone die that lay for less than a second was rolling, or being pushed.
    no_die = 5.5  # For each plain die that is no part of a throw. A faint one costs less.
    lying_there = 3.0  # Dice that were on the board when the view came back.
    slid = 0.5  # The same numbers in another place are the same dice: in mid-turn and in the same half,
    moved_aside = 1.0  # or otherwise.
    rolls_anyway = 0.5  # A player who is closed out.
    early = 3.5  # Thrown before the last turn had ended.
    other_opener = 3.0  # The opening dice crossed into each other's halves.

    # A turn
    own_point = 0.5  # For each point that changes in mid-play.
    overplayed = 3.0  # For each checker too many that has moved while out of sight.
    choice = 0.6  # Times the logarithm of the number of plays that a roll allows.
    dice_down = 0.9  # It ends with the dice still on the board.
    lifted = 1.0  # The dice are gone but it has not ended,
    plays_on = 9.5  # not even once the board has come to rest.
    unplayed = 1.0  # It comes to rest with the dice gone and no checker moved.
    dice_back = -3.0  # But then they are put back.
    last_checker = -2.0  # Nobody changes a winning play.
    begun_unseen = 2.5  # Checkers move before any dice are seen,
    never_seen = 1.0  # and none ever are.
    dance_missed = 1.5  # More if no checker moves either.
    unknown_roll = 2.9  # For the one roll and play among all that there could have been.
    illegal = 6.5
    further_fault = 2.0  # For each misplaced checker after the first.
    backwards = 4.5  # Two unrelated misreadings look like this as often as not; players hardly ever do it.
    put_right = 0.7
    hit_back = 1.5  # A blot is gone from a play that was first seen together with its reply.
    cut_short = 6.0  # The footage ends in mid-play.

    # The cube
    offered = 1.0  # Seen on the felt before a roll.
    put_back = 1.5  # Then seen where it was before, as after a pass;
    taken_anyway = 9.0  # and yet play goes on for the doubled stake.
    handed_over = 3.0  # First seen at the taker's side.
    doubled_unseen = 4.0  # Only seen to be gone.
    put_away = 1.5  # Moved to the side by a player who has passed.
    not_the_cube = 5.0  # Something else, or the cube where it means nothing.
    cube_hidden = 2.5

    # Losing the thread
    lost = 9.0  # Play went on, or ended, in a way that no step describes,
    lost_blind = 1.0  # as it well may out of sight.
    mended = 0.8  # The share of standing misreadings that is given back, as they may have been none.
    play_missed = 1.5  # The last roll's play is part of what was lost.
    throw_missed = 3.0  # For each throw while the thread is lost,
    point_missed = 1.5  # for each point that changes after such a throw,
    point_unseen = 1.5  # or that changed out of sight, up to two turns' worth,
    rest_missed = 1.5  # and each time that the board comes to rest.
    gap = 3.0  # Taking it up again from the board as it stands,
    gap_point = 1.0  # for each point that has changed.
    joined = 2.0  # The game began before the recording.
    set_up = -5.0  # The starting position does not come about by chance.
    pip = 0.02  # Checkers are likelier to have moved towards home than away.
    given_up = 1.0  # The checkers were swept up,
    race_lost = -4.5  # as is likely where one side has no hope,
    passed = -6.0  # or has been doubled.
    turned = 4.0  # The board, or the picture, was turned round.

    _HABITS = ("dice_down", "begun_unseen", "never_seen", "moved_aside")

    def __init__(self) -> None:
        self._turns = 0
        self._seen = Counter[str]()

    def learn(self, habits: Iterable[str]) -> None:
        """Take in one settled turn, with the rows that it used. What these players do gets cheaper."""
        self._turns += 1
        self._seen.update(set(habits))
        for row in self._HABITS:
            usual = getattr(Costs, row)
            share = (self._seen[row] + _STRANGERS * exp(-usual)) / (self._turns + _STRANGERS)
            setattr(self, row, min(usual, max(usual / 2, -log(share))))


# How the costs of two accounts are weighed against each other.
CLEAR = 2.3  # A call needs this lead over every innocent account. Any rival that is closer is asked about,
SUSPECT = 3.5  # and one with an illegal play from this far.
HASTY = 1.0  # What has been shown is not changed for less.
# How far an account may trail the best and stay in the running; less, behind one in the same phase.
WIDE, NARROW = 16.0, 7.5
