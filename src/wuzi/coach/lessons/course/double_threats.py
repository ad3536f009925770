"""The lessons about one stone that makes two threats."""

from wuzi.coach.lessons.goals import Defend, Shape, Win
from wuzi.coach.lessons.steps import Lesson, Step, drawn
from wuzi.i18n import N_

DOUBLE_THREE = Lesson(
    "double_three",
    N_("Double threes"),
    N_("Two open threes with one stone."),
    (
        Step(
            "cross",
            N_(
                "One stone can make two open threes at once, and White can block only one of them."
                " Make this double three, and go on to win."
            ),
            Win(Shape.DOUBLE_THREE),
            drawn(
                """
                . . . . . . . . .
                . . . . . . . . .
                . . . . . X O . .
                . . . . O X . . .
                . . . X X . . . .
                . . . O . . . . .
                . . . . O . . . .
                . . . . . . . . .
                . . . . . . . . .
                """
            ),
        ),
        Step(
            "gaps",
            N_("Threes with a gap count too. Make a double three, and win."),
            Win(Shape.DOUBLE_THREE),
            drawn(
                """
                . . . . . . . . .
                . . . . . . . . .
                . . . . . . . . .
                . . O . O . X . .
                . . X X . . . . .
                . . . O . O . . .
                . . . X . . . . .
                . . . . . . . . .
                . . . . . . . . .
                """
            ),
        ),
        Step(
            "prevent",
            N_("White is about to make a double three. Stop it before it happens."),
            Defend(),
            drawn(
                """
                . . . . . . . . .
                . . . . . . . . .
                . . . X . . . . .
                . . . O O . . . .
                . . . . X O . . .
                . . X . . O X . .
                . . . . . . . . .
                . . . . . . . . .
                . . . . . . . . .
                """
            ),
        ),
    ),
)

FOUR_THREE = Lesson(
    "four_three",
    N_("Four-three"),
    N_("A four and an open three with one stone."),
    (
        Step(
            "corner",
            N_(
                "A four-three is a four and an open three made with one stone. Make one, and win"
                " with the three after White has blocked the four."
            ),
            Win(Shape.FOUR_THREE),
            drawn(
                """
                . . . . . . . . .
                . . . . . . . . .
                . . . . . . O . .
                . . . O . X . . .
                . . . . O X . . .
                . O X X X . . . .
                . . . O . . . . .
                . . . . . . . . .
                . . . . . . . . .
                """
            ),
        ),
        Step(
            "gap",
            N_("The stone that fills a gap can make a four-three too. Find it, and win."),
            Win(Shape.FOUR_THREE),
            drawn(
                """
                . . . . . . . . .
                . O . . . . . . .
                . . X . . . . . .
                . . . X O . . O .
                . . . . . X X . .
                . . . O . X . . .
                . . . . . O . . .
                . . . . . . . . .
                . . . . . . . . .
                """
            ),
        ),
        Step(
            "race",
            N_(
                "White has an open three, but a four has to be answered first. Win the race with a"
                " four-three."
            ),
            Win(Shape.FOUR_THREE),
            drawn(
                """
                . . . . . . . . .
                . . . . . . . . .
                . . . . . . . . .
                . . . X X . . . .
                . . X O . . . . .
                . . X . O O O . .
                . . X . . . . . .
                . . O . . . . . .
                . . . . . . . . .
                """
            ),
        ),
        Step(
            "prevent",
            N_("White is about to make a four-three. Stop it before it happens."),
            Defend(),
            drawn(
                """
                . . . . . . . . .
                . . X . . . . . .
                . . . . X . . . .
                . . . . O O . . .
                . . . . . X O . .
                . . . X . . O . .
                . . . . . . O . .
                . . . . . . X . .
                . . . . . . . . .
                """
            ),
        ),
    ),
)
