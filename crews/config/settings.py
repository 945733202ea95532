"""Settings, strongest first: argument, CREWS_* variable, .env, config/crews.toml, the user's crews.toml."""

import tomllib
from pathlib import Path
from typing import Annotated, Any, Literal

from pydantic import Field, SecretStr, ValidationError, field_validator
from pydantic_settings import BaseSettings, EnvSettingsSource, NoDecode, SettingsConfigDict

from crews.config.approval import require_approval
from crews.config.folders import config_files, dotenv, own_variable
from crews.errors import UsageError

Url = Annotated[str, Field(pattern=r"^https?://[^\s/]+\S*$")]
Port = Annotated[int, Field(gt=0, lt=65536)]


class Settings(BaseSettings):
    model_config = SettingsConfigDict(env_prefix="CREWS_", env_ignore_empty=True, frozen=True)

    version: Literal[1] = 1  # of the file format
    model: str | None = None
    base_url: str | None = None
    api_key: SecretStr | None = None
    fallback: str | None = None
    server_ports: Annotated[tuple[Port, ...], NoDecode] = (1234, 11434, 8080, 9931, 8000)
    stall_seconds: float = Field(120, gt=0)
    context_size: int = Field(4096, ge=512)
    threads: int | None = Field(None, ge=1)
    prompt_cache_mb: int = Field(2048, ge=0)
    resident_minutes: float = Field(0, ge=0, le=10080)
    geocoding_url: Url = "https://geocoding-api.open-meteo.com/v1/search"
    forecast_url: Url = "https://api.open-meteo.com/v1/forecast"
    wikipedia_url: Url = "https://en.wikipedia.org/w/api.php"
    wikipedia_contact: str | None = Field(None, pattern=r"^[ -~]{1,200}$")  # it goes into a header
    wolfram_url: Url = "https://api.wolframalpha.com/v1/result"
    wolfram_app_id: SecretStr | None = None
    yahoo_url: Url | None = None  # gets every request that yfinance would send to Yahoo's hosts
    images_url: Url | None = None
    images_model: str | None = None
    images_api_key: SecretStr | None = None
    pictures_folder: Path | None = None
    tools_off: Annotated[tuple[str, ...], NoDecode] = ()

    @field_validator("server_ports", "tools_off", mode="before")
    @classmethod
    def _split(cls, value: Any) -> Any:
        if not isinstance(value, str):
            return [value] if isinstance(value, int) else value
        return [] if value == "none" else value.strip("[]").replace(",", " ").split()


def load_settings(**arguments: Any) -> Settings:
    """Read the settings afresh. An argument that is None counts as not given."""
    user_file, workspace_file = config_files("crews.toml")
    variables = {name: f"CREWS_{name.upper()}" for name in Settings.model_fields}
    in_dotenv = dotenv()
    workspace: dict[str, Any] = _read(workspace_file) | {
        n: in_dotenv[v] for n, v in variables.items() if in_dotenv.get(v)
    }
    own = {n: value for n, value in EnvSettingsSource(Settings)().items() if own_variable(variables[n])}
    own |= {name: value for name, value in arguments.items() if value is not None}
    user = _read(user_file)
    try:
        settings = Settings(**(user | workspace | own))
    except ValidationError as error:
        problem = error.errors()[0]
        name = str(problem["loc"][0])
        reason = "It must start with http:// or https://" if name.endswith("_url") else problem["msg"]
        raise UsageError(
            f"The setting {name} is wrong. {reason}. Correct the argument, {variables[name]} or crews.toml."
        ) from None
    for name, value in workspace.items():
        if name.endswith("_url") and name not in own and value != user.get(name):
            require_approval(name, value)
    return settings


def _read(path: Path) -> dict[str, Any]:
    if not path.is_file():
        return {}
    try:
        values = tomllib.loads(path.read_text(encoding="utf-8-sig"))
    except (OSError, ValueError) as error:
        raise UsageError(
            f"Cannot read {path}: {error}. Save it as TOML in UTF-8, with paths in single quotes."
        ) from None
    # Checked here, because BaseSettings would also take other spellings, and options such as _env_file.
    for name, value in values.items():
        if name not in Settings.model_fields:
            raise UsageError(
                f"{path} has an unknown setting, {name!r}. The settings: {', '.join(Settings.model_fields)}."
            )
        if isinstance(value, str) and not value.isprintable():
            raise UsageError(f"In {path}, {name} has a backslash escape. Put a Windows path in single quotes.")
    return {name: value for name, value in values.items() if value != ""}
