"""Reading a request's body within a limit, and answering in JSON."""

from typing import Any, TypeVar

import msgspec
from starlette.exceptions import HTTPException
from starlette.requests import Request
from starlette.responses import Response

T = TypeVar("T")

LARGEST_REQUEST = 2**20  # other than an upload


async def body_of(request: Request, most: int = LARGEST_REQUEST) -> bytes:
    too_large = HTTPException(413, f"This is larger than the limit of {most // 2**20} MB.")
    stated = request.headers.get("content-length", "")
    if stated.isdecimal() and int(stated) > most:
        raise too_large
    body = bytearray()
    async for chunk in request.stream():
        body += chunk
        if len(body) > most:
            raise too_large
    return bytes(body)


async def json_of(request: Request, shape: type[T]) -> T:
    try:
        return msgspec.json.decode(await body_of(request), type=shape)
    except (msgspec.DecodeError, RecursionError, UnicodeDecodeError) as error:
        raise HTTPException(400, f"The request is not the JSON that was expected: {error}") from None


def as_json(content: Any, status: int = 200) -> Response:
    return Response(msgspec.json.encode(content, enc_hook=str), status, media_type="application/json")
