"""The lessons about chains of threats."""

from wuzi.coach.lessons.chains import Chain
from wuzi.coach.lessons.goals import Win
from wuzi.coach.lessons.steps import Lesson, Step, drawn
from wuzi.i18n import N_

FOURS = Lesson(
    "continuous_fours",
    N_("Continuous fours"),
    N_("Win with one four after another."),
    (
        Step(
            "first_chain",
            N_(
                "White has to block every four, and never gets a free move. Play one four after"
                " another until you win."
            ),
            Win(),
            drawn(
                """
                . . . . . . . . .
                . . . O O . . . .
                . . . . X . O . .
                . . . X X . X O .
                . . . X X O . . .
                . . . O . . . . .
                . . . . . . . . .
                . . . . . . . . .
                . . . . . . . . .
                """
            ),
        ),
        Step(
            "right_side",
            N_(
                "Each new stone can help to make the next four. Choose your first four with care,"
                " and win with fours alone."
            ),
            Win(),
            drawn(
                """
                . . . . . . . . .
                . . . . . . . . .
                . . . . . . . . .
                . . . O O X . . .
                . . . . X O O . .
                . . . . O . O . .
                . . . X . X . X .
                . . . . . . X . .
                . . . . . . . . .
                """
            ),
        ),
        Step(
            "race",
            N_(
                "White has an open three, so you have no time for anything but fours. Win with"
                " continuous fours."
            ),
            Win(),
            drawn(
                """
                . . . . . . . . .
                . . . . . X . . .
                . . O O O X . . .
                . . O X X . . . .
                . O O O X . . . .
                . . . . . X X . .
                . . . . . . . . .
                . . . . . . . . .
                . . . . . . . . .
                """
            ),
        ),
    ),
)

THREATS = Lesson(
    "continuous_threats",
    N_("Continuous threats"),
    N_("Attack with open threes as well as fours."),
    (
        Step(
            "three_first",
            N_(
                "An open three has to be answered too, so it keeps your attack going. Win in four"
                " moves, making an open three or a four each time."
            ),
            Win(chain=Chain(moves=4, threes=True)),
            drawn(
                """
                . . . . . . . . .
                . . . . . . . . .
                . . . . . . . . .
                . . . . . X . . .
                . . . . X . . . .
                . . . O X O O . .
                . . . . . X O . .
                . . . . . . . . .
                . . . . . . . . .
                """
            ),
        ),
        Step(
            "prepare",
            N_(
                "Look for an open three whose new stone also helps another row. Win in four moves,"
                " with a threat each time."
            ),
            Win(chain=Chain(moves=4, threes=True)),
            drawn(
                """
                . . . . . . . . .
                . . O . . . . . .
                . . . O . . . . .
                . . O . X . X . .
                . . . X X O . . .
                . . . . . . . . .
                . . . . . . . . .
                . . . . . . . . .
                . . . . . . . . .
                """
            ),
        ),
        Step(
            "mixed",
            N_("Use open threes and fours together. Win in five moves, with a threat each time."),
            Win(chain=Chain(moves=5, threes=True)),
            drawn(
                """
                . . . . . . . . .
                . . . . . . . . .
                . . . . . . . . .
                . . . . X . . . .
                . . . O X . . . .
                . O O X . O . . .
                . . . X . O . . .
                . . . . X . . . .
                . . . . . . . . .
                """
            ),
        ),
    ),
)
