"""Errors in OpenAI's shape."""

import json
from typing import Any

from starlette.responses import Response

from crews.errors import CrewsError, EngineError, TooLong, UsageError
from crews.models.servers.failures import Outage

_KINDS = (
    (TooLong, 400, "context_length_exceeded"),
    (UsageError, 400, "invalid_request"),
    (Outage, 503, "engine_unavailable"),
    (EngineError, 502, "engine_failed"),
)
_TYPES = {401: "authentication_error", 403: "permission_error", 429: "rate_limit_error"}
_HEADERS = {401: {"WWW-Authenticate": "Bearer"}, 429: {"Retry-After": "5"}}


class ApiError(CrewsError):
    """An error with its HTTP status. `param` is the field of the request that is at fault."""

    def __init__(self, message: str, status: int = 400, code: str = "invalid_request", param: str = "") -> None:
        super().__init__(message)
        self.status, self.code, self.param = status, code, param

    @classmethod
    def of(cls, error: Exception) -> "ApiError":
        if isinstance(error, ApiError):
            return error
        for kind, status, code in _KINDS:
            if isinstance(error, kind):
                return cls(str(error), status, code)
        return cls("This is a bug in local-crews. The server's log has the details.", 500, "internal_error")

    def body(self) -> dict[str, Any]:
        kind = "server_error" if self.status >= 500 else _TYPES.get(self.status, "invalid_request_error")
        return {"error": {"message": str(self), "type": kind, "param": self.param or None, "code": self.code}}

    def response(self) -> Response:
        # As ASCII: the message may quote half of a surrogate pair, which has no UTF-8 form.
        return Response(json.dumps(self.body()), self.status, _HEADERS.get(self.status), "application/json")


def unsupported(param: str, remedy: str) -> ApiError:
    """For a parameter that cannot be ignored, because the reply would not be what was asked for."""
    return ApiError(f"This value of {param} is not supported. {remedy}", 400, "unsupported_parameter", param)
