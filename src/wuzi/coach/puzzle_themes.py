"""What a puzzle is about, as the referee reads it from the winning line."""

from collections.abc import Iterable
from enum import StrEnum

from wuzi.coach.forced_wins import attack_of
from wuzi.coach.survey import after
from wuzi.coach.threats import FOURS, Threat, five_points
from wuzi.rules import Board, Move, Point
from wuzi.rules.points import parse_moves


class Theme(StrEnum):
    """Each is also the name of a lesson."""

    FIVE = "five"
    BLOCK_FOUR = "block_four"
    OPEN_THREE = "open_three"
    DOUBLE_THREE = "double_three"
    FOUR_THREE = "four_three"
    CONTINUOUS_FOURS = "continuous_fours"
    CONTINUOUS_THREATS = "continuous_threats"
    FOULS = "fouls"


_FORKS = {Threat.DOUBLE_THREE: Theme.DOUBLE_THREE, Threat.FOUR_THREE: Theme.FOUR_THREE}


def forced_foul(board: Board) -> Point | None:
    """The one point that would block White's four, if Black is to move and may not play there."""
    if not (fouls := board.forbidden()) or five_points(board, board.turn):
        return None
    blocks = five_points(board, board.turn.other)
    return blocks[0] if len(blocks) == 1 and blocks[0] in fouls else None


def themes_of(start: Board, line: Iterable[Move | str]) -> tuple[Theme, ...]:
    """At least one theme, for a line that ends in a five or a forced foul."""
    moves = parse_moves(line)
    attack = attack_of(start, moves)
    if attack == [Threat.FIVE]:
        return (Theme.FIVE,)
    if attack == [Threat.OPEN_FOUR, Threat.FIVE]:
        return (Theme.OPEN_THREE,)
    # The threats that the loser still had to answer, before the open four or the five.
    threats = [made for made in attack if made not in (Threat.OPEN_FOUR, Threat.FIVE)]
    themes = []
    # A fork counts if its three really became an open four, and it is not buried in a long attack.
    if threats and len(threats) <= 2 and threats[-1] in _FORKS and Threat.OPEN_FOUR in attack:
        themes.append(_FORKS[threats[-1]])
    if forced_foul(after(start, *moves)):
        themes.append(Theme.FOULS)
    if len(threats) > 1 or not themes:
        by_fours = all(made in FOURS for made in threats)
        themes.append(Theme.CONTINUOUS_FOURS if by_fours else Theme.CONTINUOUS_THREATS)
    return tuple(theme for theme in Theme if theme in themes)


def defence_themes(start: Board, threat: Iterable[Move | str]) -> tuple[Theme, ...]:
    """The themes of the win that the opponent would have if the side to move passed."""
    themes = themes_of(after(start, "pass"), threat)
    return (Theme.BLOCK_FOUR,) if Theme.FIVE in themes else themes
