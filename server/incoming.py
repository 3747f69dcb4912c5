"""What all our own routes read from a request."""

from typing import TypeVar

from pydantic import BaseModel, ValidationError
from starlette.requests import ClientDisconnect, Request

from warcouncil.server.store.limits import sender

Model = TypeVar("Model", bound=BaseModel)


def sender_of(request: Request, device: str) -> str:
    return sender(request.client.host if request.client else "", device)


def is_json(request: Request) -> bool:
    """Whether its type is JSON. Another site's page can post that only if CORS allows it, and ours does not."""
    return request.headers.get("content-type") == "application/json"


async def body_as(model: type[Model], request: Request, most_bytes: int) -> Model | None:
    """The JSON in its body, or None if that is too long, is cut off or does not fit the model."""
    body = bytearray()
    try:
        async for piece in request.stream():
            body += piece
            if len(body) > most_bytes:
                return None
        return model.model_validate_json(body)
    except (ValidationError, ClientDisconnect):
        return None
