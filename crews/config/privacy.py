"""Switch off what our dependencies would send out or load from the working directory."""

import os

from crews.config.folders import home, own_variable

_OFF = {
    "CREWAI_DISABLE_TELEMETRY": "true",
    "CREWAI_DISABLE_VERSION_CHECK": "true",
    "CREWAI_TRACING_ENABLED": "false",
    "HF_HUB_DISABLE_TELEMETRY": "1",
    "ORT_DISABLE_TELEMETRY": "1",
}


def keep_local() -> None:
    """crewAI reads these again at each use, so they also work when it was imported first."""
    os.environ.update(_OFF)
    storage = home() / "crewai"
    # By default crewAI puts ./trained_agents_data.json into every prompt, whoever wrote it.
    paths = {"CREWAI_STORAGE_DIR": storage, "CREWAI_TRAINED_AGENTS_FILE": storage / "trained_agents_data.json"}
    for name, path in paths.items():
        os.environ[name] = own_variable(name) or str(path)
