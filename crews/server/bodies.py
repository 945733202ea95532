"""Reading a request's JSON."""

import codecs
from typing import Any

from pydantic import BaseModel, ValidationError, model_validator
from starlette.requests import Request

from crews.server.failures import ApiError

MOST_BYTES = 4 << 20


class Body(BaseModel):
    """Unknown fields are ignored."""

    @model_validator(mode="before")
    @classmethod
    def _null_is_unset(cls, given: Any) -> Any:
        return {k: v for k, v in given.items() if v is not None} if isinstance(given, dict) else given


async def read_body[B: Body](request: Request, shape: type[B]) -> B:
    data = bytearray()
    async for piece in request.stream():
        data += piece
        if len(data) > MOST_BYTES:  # Starlette's own limit answers in plain text, which clients do not show
            raise ApiError(f"The request is over {MOST_BYTES >> 20} MiB. Send less.", 413, "request_too_large")
    try:
        return shape.model_validate_json(data.removeprefix(codecs.BOM_UTF8))
    except ValidationError as error:
        problem = error.errors()[0]
        if "recursion limit" in problem["msg"]:
            raise ApiError("The body must be a JSON object of at most 200 levels. Flatten its schemas.") from None
        param = ".".join(map(str, problem["loc"]))
        reason = problem["msg"].removeprefix("Value error, ")
        message = f"{param}: {reason}." if param else f"The body must be a JSON object in UTF-8. {reason}."
        raise ApiError(message, param=param) from None
