"""The lessons, in order. Each but the last has the name of a theme of puzzles."""

from wuzi.coach.lessons.course import continuous, double_threats, renju, rows, swap2

LESSONS = {
    lesson.name: lesson
    for lesson in (
        rows.FIVE,
        rows.BLOCK_FOUR,
        rows.OPEN_THREE,
        double_threats.DOUBLE_THREE,
        double_threats.FOUR_THREE,
        continuous.FOURS,
        continuous.THREATS,
        renju.FOULS,
        swap2.SWAP2,
    )
}
