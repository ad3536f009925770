"""The first lessons, which are about one row at a time."""

from wuzi.coach.lessons.goals import Defend, MakeOpenThree, Shape, Win
from wuzi.coach.lessons.steps import Lesson, Step, drawn
from wuzi.i18n import N_
from wuzi.rules import Point

FIVE = Lesson(
    "five",
    N_("Five in a row"),
    N_("How a game is won."),
    (
        Step(
            "across",
            N_(
                "Black and White take turns to put a stone where two lines cross, and five in a"
                " row wins. Add a black stone to make five."
            ),
            Win(),
            drawn(
                """
                . . . . . . . . .
                . . . . . . . . .
                . . . . . . . . .
                . . . O . O . . .
                . O X X X X . . .
                . . . . O . . . .
                . . . . . . . . .
                . . . . . . . . .
                . . . . . . . . .
                """
            ),
        ),
        Step(
            "upright",
            N_("A row can also go up and down. This time you are White: make five."),
            Win(),
            drawn(
                """
                . . . . . . . . .
                . . . . . . . . .
                . . . . O . . . .
                . . . X O . . . .
                . . . X O X . . .
                . . . . O X . . .
                . . . . X . . . .
                . . . . . . . . .
                . . . . . . . . .
                """
            ),
        ),
        Step(
            "diagonal",
            N_("A diagonal row counts too. Make five."),
            Win(),
            drawn(
                """
                . . . . . . . . .
                . . . . . . . . .
                . . . . . . . . .
                . . . . . X . . .
                . . . O X O . . .
                . . . X O . . . .
                . . X . . . . . .
                . O . . . . . . .
                . . . . . . . . .
                """
            ),
        ),
        Step(
            "gap",
            N_("The fifth stone can fill a gap. Find the gap, and make five."),
            Win(),
            drawn(
                """
                . . . . . . . . .
                . . . . . . . . .
                . . X . . . . . .
                . . O X . O . . .
                . . . . . . . . .
                . . . O . X . . .
                . . . . . O X . .
                . . . . . . . . .
                . . . . . . . . .
                """
            ),
        ),
        Step(
            "room",
            N_(
                "A row that is blocked at both ends can never grow. Find the row that still has"
                " room, and make five."
            ),
            Win(),
            drawn(
                """
                . . . . . . . . .
                . . . . . . . . .
                . . . . . X . . .
                . . . . O X O . .
                . . . O O X . . .
                . O X X X X O . .
                . . . . . O . . .
                . . . . . . . . .
                . . . . . . . . .
                """
            ),
        ),
    ),
)

BLOCK_FOUR = Lesson(
    "block_four",
    N_("Blocking a four"),
    N_("Stop your opponent's five."),
    (
        Step(
            "end",
            N_("White has a four: one more stone would make five. Block it!"),
            Defend(),
            drawn(
                """
                . . . . . . . . .
                . . . . . . . . .
                . . . . . . . . .
                . . . X . X . . .
                . X O O O O . . .
                . . . . X . . . .
                . . . . . . . . .
                . . . . . . . . .
                . . . . . . . . .
                """
            ),
        ),
        Step(
            "gap",
            N_("A four can have a gap in it. Find White's four, and block it."),
            Defend(),
            drawn(
                """
                . . . . . . . . .
                . . . . . . . . .
                . . . . X . O . .
                . . . . . O . . .
                . . . X . . . . .
                . . X O . X . . .
                . . O . . . . . .
                . . . . . . . . .
                . . . . . . . . .
                """
            ),
        ),
        Step(
            "twice",
            N_("After each of White's moves, look for a four. Block every one."),
            Defend(further_fours=(Point(5, 5),)),
            drawn(
                """
                . . . . . . . . .
                . . . . . . . . .
                . . . X . . . . .
                . . X . . . . . .
                . . . . . O X . .
                . . . . X O . . .
                . X O O O O . . .
                . . . . . X . . .
                . . . . . . . . .
                """
            ),
        ),
        Step(
            "win_first",
            N_(
                "White has a four, but so do you, and it is your turn. There is no need to block"
                " when you can win!"
            ),
            Win(),
            drawn(
                """
                . . . . . . . . .
                . . . . . . . . .
                . . . . . . . . .
                . X O O O O . . .
                . . O X X X X . .
                . . . . . . . . .
                . . . . . . . . .
                . . . . . . . . .
                . . . . . . . . .
                """
            ),
        ),
    ),
)

OPEN_THREE = Lesson(
    "open_three",
    N_("Open threes"),
    N_("Make them, and block them in time."),
    (
        Step(
            "open_four",
            N_(
                "Four in a row with both ends free is an open four, and one stone cannot block it."
                " Make an open four, and then five."
            ),
            Win(Shape.OPEN_FOUR),
            drawn(
                """
                . . . . . . . . .
                . . . . . . . . .
                . . . . . . . . .
                . . . . O . . . .
                . . . X X X . . .
                . . . O . . . . .
                . . . . . O . . .
                . . . . . . . . .
                . . . . . . . . .
                """
            ),
        ),
        Step(
            "make",
            N_("Three stones that can become an open four are an open three. Make an open three."),
            MakeOpenThree(),
            drawn(
                """
                . . . . . . . . .
                . . . . . . . . .
                . . . . . . . . .
                . . . . . . . . .
                . . . . X O . . .
                . . O X X . . . .
                . . . . O . . . .
                . . . . . . . . .
                . . . . . . . . .
                """
            ),
        ),
        Step(
            "block",
            N_("White has an open three. Block it now, before it becomes an open four."),
            Defend(),
            drawn(
                """
                . . . . . . . . .
                . . . . . . . . .
                . . . . . . . . .
                . . . . X . . . .
                . . . O O O . . .
                . . . X . X . . .
                . . . . . . . . .
                . . . . . . . . .
                . . . . . . . . .
                """
            ),
        ),
        Step(
            "gap",
            N_("An open three can have a gap in it. Find White's open three, and block it."),
            Defend(),
            drawn(
                """
                . . . . . . . . .
                . . . . . . . . .
                . . . . . . . . .
                . . . O X . . . .
                . . . . O X . . .
                . . . X . . . . .
                . . . . . . O . .
                . . . . . . . . .
                . . . . . . . . .
                """
            ),
        ),
        Step(
            "race",
            N_(
                "You both have an open three, and it is your turn. Be the first to make an open"
                " four, and win."
            ),
            Win(Shape.OPEN_FOUR),
            drawn(
                """
                . . . . . . . . .
                . . . . . . . . .
                . . . . . . . . .
                . . . . . X . . .
                . . . . X . O . .
                . . . X . O . . .
                . . . . O . . . .
                . . . . . . . . .
                . . . . . . . . .
                """
            ),
        ),
    ),
)
