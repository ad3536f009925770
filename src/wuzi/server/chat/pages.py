"""The route by which a game's page posts a line."""

from fastapi import APIRouter
from pydantic import BaseModel, Field

from wuzi.server.accounts.access import SignedIn
from wuzi.server.chat.service import MAX_LINE, TheChat
from wuzi.server.games.actions import VisibleGame

router = APIRouter(include_in_schema=False)


class NewLine(BaseModel):
    text: str = Field(max_length=10 * MAX_LINE)


@router.post("/games/{game_id}/chat", status_code=204)
async def say(line: NewLine, user: SignedIn, game: VisibleGame, chat: TheChat) -> None:
    await chat.say(game, user, line.text)
