"""The lesson about Swap2. It uses the full board, whose edges decide who is ahead."""

from wuzi.coach.lessons.steps import Lesson, Step
from wuzi.coach.lessons.swap2_goals import KeepEven, PickColor, PlaceStones
from wuzi.i18n import N_
from wuzi.rules import Color, Point
from wuzi.rules.position import Position

SWAP2 = Lesson(
    "swap2",
    N_("The Swap2 opening"),
    N_("A fair way to start a game."),
    (
        Step(
            "three_stones",
            N_(
                "Moving first is a big advantage, so in Swap2 one player sets up three stones and"
                " the other chooses a colour. Place them anywhere: black, white, black."
            ),
            PlaceStones(3),
            Position(),
        ),
        Step(
            "take_black",
            N_(
                "This time the other player has placed the stones, and White moves next. Choose"
                " the colour that is ahead."
            ),
            PickColor(Color.BLACK),
            Position(black=("h8", "i9"), white=("c13",), first=Color.WHITE),
        ),
        Step(
            "take_white",
            N_(
                "Stones near a corner have little room to make five. Which colour do you choose"
                " now?"
            ),
            PickColor(Color.WHITE),
            Position(black=("b2", "n14"), white=("h8",), first=Color.WHITE),
        ),
        Step(
            "keep_even",
            N_(
                "When you set up the stones, keep the game even, or the other player takes the"
                " better colour. Put the third stone on the ringed point that does that."
            ),
            KeepEven(even=Point(11, 8), good_for_black=Point(8, 6), good_for_white=Point(0, 0)),
            Position(black=("h8",), white=("h9",)),
        ),
        Step(
            "add_two",
            N_(
                "If you cannot tell who is ahead, you may add two stones and let the other player"
                " choose. Add a white stone, and then a black one."
            ),
            PlaceStones(2),
            Position(black=("h8", "l9"), white=("h9",), first=Color.WHITE),
        ),
    ),
    has_puzzles=False,
)
