"""Settings, from every place that can hold them."""

from contextlib import suppress
from pathlib import Path

import pytest
from hypothesis import given
from hypothesis import strategies as st

from crews.config.approval import is_loopback
from crews.config.settings import Settings, load_settings
from crews.errors import UsageError


def test_settings_in_order_of_strength(monkeypatch):
    Path("config").mkdir()
    Path("config/crews.toml").write_bytes(b'\xef\xbb\xbfmodel = "file"\r\nthreads = 3\r\n')
    assert (load_settings().model, load_settings().threads) == ("file", 3)
    monkeypatch.setenv("CREWS_MODEL", "variable")
    assert (load_settings().model, load_settings(model="argument").model) == ("variable", "argument")


@pytest.mark.parametrize(
    ("text", "named"),
    [
        ("modle = 'x'", "modle"),
        ("threads = 0", "threads"),
        ("= 1", "line 1"),
        ("BASE_URL = 'https://a.example'", "BASE_URL"),
        ("_env_file = 'x'", "_env_file"),
        ('model = "D:\\new.gguf"', "single quotes"),
    ],
)
def test_a_wrong_setting_is_named(text, named):
    Path("config").mkdir()
    Path("config/crews.toml").write_text(text)
    with pytest.raises(UsageError, match=named):
        load_settings()


def test_a_dotenv_from_powershell_is_not_ignored():
    Path(".env").write_text("CREWS_TOOLS_OFF=wikipedia", encoding="utf-16")
    with pytest.raises(UsageError, match="UTF-8"):
        load_settings()


VALUES = [
    "0",
    "-1",
    "600",
    "1e400",
    "nan",
    "inf",
    "true",
    "[]",
    "[1, 'a']",
    "{a = 1}",
    "2026-01-01",
    "'http://['",
    "'x'",
]


@given(st.sampled_from(sorted(Settings.model_fields)), st.sampled_from(VALUES), st.booleans())
def test_any_value_is_taken_or_refused_by_name(name, value, in_dotenv):
    Path("config").mkdir(exist_ok=True)
    Path(".env").write_text(f"CREWS_{name.upper()}={value}" * in_dotenv)
    Path("config/crews.toml").write_text(f"{name} = {value}" * (not in_dotenv))
    try:
        assert load_settings().stall_seconds > 0
    except UsageError as error:
        assert name in str(error)


@given(st.binary(max_size=40), st.sampled_from([".env", "config/crews.toml"]))
def test_any_bytes_are_read_or_refused(content, name):
    Path("config").mkdir(exist_ok=True)
    Path(name).write_bytes(content)
    with suppress(UsageError):
        assert load_settings().context_size == 4096
    Path(name).unlink()


@given(st.text("/:@.#?\\[]%a1", max_size=4), st.sampled_from(["localhost", "127.0.0.1", "[::1]"]))
def test_loopback_named_after_another_host_is_not_loopback(joint, name):
    assert is_loopback(f"http://{name}:8080/{joint}")
    assert not is_loopback(f"http://a.example/{joint}{name}")
    assert not is_loopback(f"http://{name}.a.example/{joint}")
