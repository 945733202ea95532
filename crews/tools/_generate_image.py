"""A picture from the OpenAI-style images endpoint that the user has set."""

import io

from pydantic import Base64Bytes, BaseModel

from crews.calling.result import Result
from crews.config.settings import Settings, load_settings
from crews.errors import ToolError
from crews.tools import pictures
from crews.tools._service import Service
from crews.tools._text import failing_to, given

SECONDS = 600.0  # a CPU takes minutes over one picture
MAX_BYTES = 40_000_000
_BAD_KEY = "the images endpoint refused the key. Check images_api_key."
_REFUSALS = {
    400: "the images endpoint refused the description or the model. Reword it, or check images_model.",
    401: _BAD_KEY,
    403: _BAD_KEY,
}


class _Image(BaseModel):
    b64_json: Base64Bytes | None = None


class _Reply(BaseModel):
    data: list[_Image]


def generate_image(prompt: str) -> Result:
    with failing_to("make the image"):
        prompt = given(prompt, "the description", 4_000)
        content = _fetch(prompt, load_settings())
        path = pictures.save("image", prompt, _suffix(content), content)
    return Result(f"The image is saved as {path}")


def _fetch(prompt: str, settings: Settings) -> bytes:
    service = Service("the images endpoint", "the setting images_url", SECONDS, MAX_BYTES, _REFUSALS)
    model, key = settings.images_model or "", settings.images_api_key
    body = {"prompt": prompt, "n": 1} | ({"model": model} if model else {})
    if not model.startswith("gpt-image"):  # those always send base64, and refuse to be asked for it
        body["response_format"] = "b64_json"
    headers = {"Authorization": f"Bearer {key.get_secret_value()}"} if key else {}
    reply = service.read(service.request(settings.images_url or "", "POST", json=body, headers=headers), _Reply)
    if not reply.data or not reply.data[0].b64_json:
        # A link would lead to an address that the user did not set.
        raise ToolError("the images endpoint sent no image. It has to support response_format b64_json.")
    return reply.data[0].b64_json


def _suffix(content: bytes) -> str:
    from PIL import Image

    try:
        with Image.open(io.BytesIO(content), formats=("PNG", "JPEG", "WEBP")) as image:
            image.verify()
            return str(image.format).lower()
    except (OSError, SyntaxError, Image.DecompressionBombError):
        raise ToolError("the images endpoint sent something that is not a PNG, JPEG or WebP image.") from None
