"""How far a user has come, and where they go next."""

from typing import NamedTuple

from wuzi.coach.lessons.course import LESSONS
from wuzi.coach.lessons.steps import Lesson
from wuzi.server.lessons.store import Finished


class Progress(NamedTuple):
    finished: Finished

    def steps_left(self, lesson: Lesson) -> list[int]:
        """Their numbers, which count from 1."""
        steps = enumerate(lesson.steps, 1)
        return [number for number, step in steps if (lesson.name, step.name) not in self.finished]

    def current_lesson(self) -> Lesson | None:
        return next(filter(self.steps_left, LESSONS.values()), None)

    def step_after(self, lesson: Lesson, number: int) -> int | None:
        """The next unfinished step, then any that was skipped. A finished lesson goes in order."""
        if not (left := self.steps_left(lesson)):
            return number + 1 if number < len(lesson.steps) else None
        others = (each for each in left if each != number)
        return min(others, key=lambda each: (each < number, each), default=None)


def lesson_after(lesson: Lesson) -> Lesson | None:
    lessons = list(LESSONS.values())
    return next(iter(lessons[lessons.index(lesson) + 1 :]), None)
