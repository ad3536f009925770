"""The lesson about renju's fouls."""

from wuzi.coach.lessons.goals import FindFoul, Win
from wuzi.coach.lessons.steps import Lesson, Step, drawn
from wuzi.i18n import N_
from wuzi.rules import Foul, Rule

FOULS = Lesson(
    "fouls",
    N_("Renju's fouls"),
    N_("What Black may not play, and how White uses that."),
    (
        Step(
            "double_three",
            N_(
                "Under the renju rule, Black may not make two open threes with one stone. Find the"
                " point where Black would commit this foul."
            ),
            FindFoul(Foul.DOUBLE_THREE),
            drawn(
                """
                . . . . . . . . .
                . . . . . . . . .
                . . . . X O . . .
                . . . O X . . . .
                . . X X . . . . .
                . . . O . O . . .
                . . . . . . . . .
                . . . . . . . . .
                . . . . . . . . .
                """,
                Rule.RENJU,
            ),
        ),
        Step(
            "double_four",
            N_("Two fours with one stone are a foul for Black too. Find that point."),
            FindFoul(Foul.DOUBLE_FOUR),
            drawn(
                """
                . . . . . . . . .
                . . . . . O . . .
                . . . . . X . . .
                . . . O . X O . .
                . . . . O X . . .
                . O X X X . . . .
                . . . O . . . . .
                . . . . . . . . .
                . . . . . . . . .
                """,
                Rule.RENJU,
            ),
        ),
        Step(
            "overline",
            N_(
                "Black needs exactly five, and six or more in a row is the third foul. Find that"
                " point."
            ),
            FindFoul(Foul.OVERLINE),
            drawn(
                """
                . . . . . . . . .
                . . . . . . . . .
                . . . . O . . . .
                . . . O . . O . .
                . X X X . X X . .
                . . O . . O . . .
                . . . . . . . . .
                . . . . . . . . .
                . . . . . . . . .
                """,
                Rule.RENJU,
            ),
        ),
        Step(
            "four_three",
            N_(
                "Crosses mark Black's fouls, but a four-three is allowed. Win with fours, without"
                " playing on a cross."
            ),
            Win(),
            drawn(
                """
                . . . . . . . . .
                . . . . . . . . .
                . . . O . . . . .
                . . . X X . . . .
                . . X O O X . . .
                . O X . . X O . .
                . . X . O . . . .
                . . O . . . . . .
                . . . . . . . . .
                """,
                Rule.RENJU,
            ),
        ),
        Step(
            "trap",
            N_(
                "Now you are White, and White has no fouls. Make a four that Black could block"
                " only on the cross, and win."
            ),
            Win(),
            drawn(
                """
                . . . . . . . . .
                . . . . . . . . .
                . . O . X O . . .
                . . . O X . . . .
                . . X X . . . . .
                . . . . . O . . .
                . . . . . . X . .
                . . . . . . . . .
                . . . . . . . . .
                """,
                Rule.RENJU,
            ),
        ),
        Step(
            "build_trap",
            N_(
                "White can even force Black to set up a foul. Play a four whose block makes a new"
                " cross appear, and then aim a four at that cross."
            ),
            Win(),
            drawn(
                """
                . . . . . . . . .
                . . . . . X . . .
                . . . . X X . . .
                . . . . X O X . .
                . . . O O O X . .
                . . . X . O . . .
                . . O . . . . . .
                . . . . . . . . .
                . . . . . . . . .
                """,
                Rule.RENJU,
            ),
        ),
    ),
)
