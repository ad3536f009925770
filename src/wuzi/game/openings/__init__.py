"""Opening rules, one to a file. A rule says who acts next, and how, until ordinary play begins."""

from enum import StrEnum

from wuzi.game.openings.free import Free
from wuzi.game.openings.rule import OpeningRule
from wuzi.game.openings.swap2 import Swap2


class Opening(StrEnum):
    FREE = "free"
    SWAP2 = "swap2"


OPENING_RULES: dict[Opening, OpeningRule] = {Opening.FREE: Free(), Opening.SWAP2: Swap2()}
