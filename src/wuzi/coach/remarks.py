"""Explaining in one sentence why a move was worse than the best one."""

from collections.abc import Callable
from dataclasses import dataclass

from wuzi.coach.threats import Threat, row_completed_by, threat_points
from wuzi.engine import Line
from wuzi.i18n import N_
from wuzi.rules import Board, Color, Move, Point, Reason

# Stored reviews hold these keys. The sentence is filled in and translated when it is shown.
_SENTENCES = {
    "five": N_("{mover} could have made five at {best}."),
    "winning_threat": N_("{mover} had a forced win: {best} makes {threat}."),
    "forced_win": N_("{mover} had a forced win in {moves} moves, starting at {best}."),
    "foul": N_("{played} is a foul, which loses at once."),
    "ignored_four": N_("{other}'s four on {row} had to be blocked."),
    "ignored_three": N_("{other}'s open three on {row} had to be blocked."),
    "allows_threat": N_("This lets {other} make {threat} at {reply}."),
    "allows_win": N_("This gives {other} a forced win, starting at {reply}; {best} avoids that."),
    "wasted_threat": N_(
        "This makes {threat} too early: {other} answers at {reply}, and the threat is wasted."
    ),
    "better_attack": N_("{best} was stronger: it makes {threat}, which {other} must answer."),
    "better_defence": N_("{best} was needed, because {other} can make {threat} there."),
    "key_point": N_("{best} was the key point, and now {other} takes it."),
    "slow": N_("{best} was stronger. After this move, {other} gains ground at {reply}."),
}
_THREAT_NAMES = {
    Threat.FIVE: N_("five"),
    Threat.OPEN_FOUR: N_("an open four"),
    Threat.DOUBLE_FOUR: N_("two fours at once"),
    Threat.FOUR_THREE: N_("a four and an open three at once"),
    Threat.DOUBLE_THREE: N_("two open threes at once"),
    Threat.FOUR: N_("a four"),
    Threat.THREE: N_("an open three"),
}
_COLOR_NAMES = {Color.BLACK: N_("Black"), Color.WHITE: N_("White")}
_DOUBLE_THREATS = (Threat.OPEN_FOUR, Threat.DOUBLE_FOUR, Threat.FOUR_THREE, Threat.DOUBLE_THREE)


@dataclass(frozen=True)
class Remark:
    kind: str
    facts: dict[str, str]
    threat: Threat | None = None

    def sentence(self, mover: Color, gettext: Callable[[str], str] = N_) -> str:
        return gettext(_SENTENCES[self.kind]).format(
            mover=gettext(_COLOR_NAMES[mover]),
            other=gettext(_COLOR_NAMES[mover.other]),
            threat=self.threat and gettext(_THREAT_NAMES[self.threat]),
            **self.facts,
        )


def remark_on(board: Board, played: Move, best: Line, reply: Line | None) -> Remark:
    """`board` is the position before the move; `reply` is the opponent's best line after it."""
    after = board.copy()
    after.play(played)
    answer = reply.moves[0] if reply else None
    facts = {"played": str(played), "best": str(best.moves[0]), "reply": str(answer)}
    own = threat_points(board, board.turn)
    makes, wins = own.get(best.moves[0]), (best.win_in or 0) > 0
    facts["moves"] = str(((best.win_in or 0) + 1) // 2)
    if wins and makes is Threat.FIVE:
        return Remark("five", facts)
    if wins and makes in _DOUBLE_THREATS:
        return Remark("winning_threat", facts, makes)
    if wins and makes is Threat.FOUR:  # a win by fours needs no block
        return Remark("forced_win", facts)
    if after.outcome and after.outcome.reason is Reason.FOUL:
        return Remark("foul", facts)
    other = board.turn.other
    before, left = threat_points(board, other), threat_points(after, other)
    is_four = Threat.FIVE in threat_points(after, board.turn).values()
    for threat, kind in ((Threat.FIVE, "ignored_four"), (Threat.OPEN_FOUR, "ignored_three")):
        point = next((point for point in left if left[point] is threat), None)
        if isinstance(point, Point) and (threat is Threat.FIVE or not is_four):
            return Remark(kind, facts | {"row": row_completed_by(after, point, other)})
    reply_makes, best_stops = answer and left.get(answer), before.get(best.moves[0])
    reasons = (
        (wins, "forced_win", None),
        (reply_makes in _DOUBLE_THREATS, "allows_threat", reply_makes),
        (reply and (reply.win_in or 0) > 0, "allows_win", None),
        (played in own and not makes, "wasted_threat", own.get(played)),
        (makes, "better_attack", makes),
        (best_stops, "better_defence", best_stops),
        (answer == best.moves[0], "key_point", None),
    )
    found = (Remark(kind, facts, threat) for holds, kind, threat in reasons if holds)
    return next(found, Remark("slow", facts))
