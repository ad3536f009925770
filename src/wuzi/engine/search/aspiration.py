"""One depth of the search. As a kernel, this loop would compile the whole search a second time."""

from wuzi.engine.core.jit import entry_point
from wuzi.engine.core.records import as_bytes
from wuzi.engine.core.search import search
from wuzi.engine.core.state import INFINITE, PROVEN, WIN, State
from wuzi.engine.core.tuning import PLY

_FIRST_ASPIRATION = 4

_search = entry_point(search)


def search_root(state: State, plies: int, guess: int) -> bool:
    """Search in a window around `guess`, widening it until the score falls inside.

    Returns whether that finished. The result is in `state.root_score` and the root's line.
    """
    is_steady = plies >= _FIRST_ASPIRATION and abs(guess) < PROVEN
    window = int(state.aspiration_window) if is_steady else 2 * WIN
    alpha, beta = max(guess - window, -INFINITE), min(guess + window, INFINITE)
    state.line_length[0] = 0
    while True:
        score = _search(as_bytes(state), alpha, beta, plies * PLY)
        if state.halted or alpha < score < beta:
            return not state.halted
        window *= 2
        if score <= alpha:
            alpha = max(score - window, -INFINITE)
        else:
            beta = min(score + window, INFINITE)
