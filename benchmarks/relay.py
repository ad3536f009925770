"""The baseline for WebSockets: the same web stack, relaying messages with no rules or storage."""

import sys
from collections import defaultdict

import uvicorn
from fastapi import FastAPI, WebSocket

app = FastAPI()
rooms = defaultdict(set)


@app.websocket("/{room}")
async def relay(socket: WebSocket, room: str):
    await socket.accept()
    rooms[room].add(socket)
    await socket.send_json({"seq": 0})
    async for message in socket.iter_json():
        for listener in rooms[room]:
            await listener.send_json({"seq": message["seq"] + 1})
    rooms[room].remove(socket)


if __name__ == "__main__":
    uvicorn.run(app, port=int(sys.argv[1]), log_level="warning", ws="websockets-sansio")
