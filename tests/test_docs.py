"""The docs say what is so: their links lead somewhere, their commands exist, and their examples run."""

import ast
import os
import re
import shutil
from pathlib import Path
from types import SimpleNamespace

import pytest
import typer

from crews.cli import app
from crews.config.crew_files import own_crew, ready_crew
from crews.config.descriptions import overrides
from crews.config.folders import home
from crews.config.settings import Settings, load_settings
from crews.models.loading import open_engine
from crews.tools import ALL
from tests import doc_examples as examples
from tests.doc_examples import PAGES, ROOT, anchors, blocks, commands, tokens
from tests.lm_studio import LMStudio
from tests.served import serving

SHELLS = ("sh", "console", "powershell")
each_page = pytest.mark.parametrize("page", PAGES, ids=lambda page: page.relative_to(ROOT).as_posix())


def text_of(name):
    return (ROOT / "docs" / name).read_text(encoding="utf-8")


@each_page
def test_links_and_anchors(page):
    targets = [token.attrs.get("href") or token.attrs.get("src") for token in tokens(page)]
    for target in (target for target in targets if target and "://" not in target):
        name, _, anchor = target.partition("#")
        file = page.parent / name if name else page
        assert file.exists(), target
        assert not anchor or anchor in anchors(file), target


def parse(arguments, *, whole):
    """Raises the command's own usage error. A mention in a sentence may leave out values, or stand in for them."""
    command, context = typer.main.get_command(app), None
    while True:
        context = command.make_context("crews", [], parent=context, resilient_parsing=True)
        inner = getattr(command, "commands", {})
        if not (arguments and arguments[0] in inner):
            break
        command, arguments = inner[arguments[0]], arguments[1:]
    options = {name for each in command.get_params(context) for name in (*each.opts, *each.secondary_opts)}
    assert {word for word in arguments if re.match("--?[a-z]", word)} <= options
    assert not (inner and arguments) or arguments[0] in options, f"no such command: {arguments[0]}"
    if whole and not {"--help", "--version"} & set(arguments):
        command.make_context("crews", arguments, parent=context.parent)


@pytest.mark.parametrize("line", ["ask --jsno", "doc add", "docs ad", "serve --port many", "run"])
def test_a_wrong_command_would_be_noticed(line):
    with pytest.raises(Exception, match=r"jsno|no such command|valid integer|(?i:missing)"):
        parse(line.split(), whole=True)


@each_page
def test_commands_parse_and_code_compiles(page):
    mentions = [token for token in tokens(page) if token.type == "code_inline" and re.match("crews |py", token.content)]
    for token in [*blocks(page, *SHELLS), *mentions]:
        for command in commands(token.content):
            if command.arguments not in (None, ["ARGUMENTS"]):
                parse(command.arguments, whole=token.type == "fence")
        for name in re.findall(r"\b(?:scripts|tests)/[\w/*]+\.py", token.content):
            assert list(ROOT.glob(name)), name
    for block in blocks(page, "python"):
        ast.parse(block.content)


def test_the_yaml_examples_load():
    Path("config/crews").mkdir(parents=True)
    crew, override = (block.content for block in blocks(ROOT / "docs/crew-files.md", "yaml"))
    (wording,) = (block.content for block in blocks(ROOT / "docs/tools.md", "yaml"))
    for name, text in {"own.yaml": crew, "crews/weather.yaml": override, "tools.yaml": wording}.items():
        Path("config", name).write_text(text, encoding="utf-8")
    assert own_crew(Path("config/own.yaml")).inputs({}) == {"city": "Lisbon"}
    assert "sailors" in ready_crew("weather").crew.agents["advisor"].backstory
    assert "sailing" in overrides()["weather"].description


def test_every_command_setting_tool_and_stored_folder_is_documented():
    listed = text_of("commands.md")
    assert [name for name in typer.main.get_command(app).commands if f"`crews {name}" not in listed] == []
    settings = set(Settings.model_fields) - {"version"}
    assert [name for name in settings if not re.search(rf"`({name}|{name.split('_')[0]}_\*)`", listed)] == []
    assert [tool.name for tool in ALL if f"`{tool.name}`" not in text_of("tools.md")] == []
    code = "".join(file.read_text("utf-8") for part in ("crews", "scripts") for file in (ROOT / part).rglob("*.py"))
    folders = set(re.findall(r'(?:private_folder\(|(?<!\.)home\(\) / )"([\w-]+)"', code))
    assert "chat" in folders
    assert [name for name in folders if f"`{name}/" not in text_of("privacy.md")] == []


def has_examples(page):
    lines = [command for block in blocks(page, "sh", "console") for command in commands(block.content)]
    return bool(blocks(page, "python")) or any(command.can_run for command in lines)


@pytest.fixture(scope="module")
def shared(tmp_path_factory):
    """What spares a page the work of those before it: the prompt cache, and the questions that were put."""
    return SimpleNamespace(cache=tmp_path_factory.mktemp("prompt-cache"), asked=set())


@pytest.fixture
def localised(pulled, meteo, services, in_process, shared, monkeypatch):
    """A user's folders and services. Gives a function that points an example's addresses at the stand-ins."""
    for folder in (Path.home() / "notes", Path("notes")):
        folder.mkdir(parents=True)
        for name, text in examples.NOTES.items():
            (folder / name).write_text(text)
    for name in ("config", "tools"):
        shutil.copytree(ROOT / name, name)
    (home() / "prompt-cache").symlink_to(shared.cache, target_is_directory=True)
    monkeypatch.setenv("CREWS_MODEL", "smollm2-1.7b")
    monkeypatch.setenv("CREWS_TOOLS_OFF", "wolfram_alpha, generate_image")  # as in a new install
    engine = open_engine(load_settings())
    with LMStudio(engine) as studio, serving(engine) as client:
        served = str(client.base_url).removesuffix("/v1/")
        address = re.compile(r"http://(?:localhost|127\.0\.0\.1):(\d+)")
        yield lambda text: address.sub(lambda found: served if found[1] == "8642" else studio.url, text)


def promised(shown):
    """The calls and figures of a transcript. A model's wording may vary, and counts and paths are the reader's."""
    answers = re.sub(r"(?m)^(->|Plan:|Source:|Documents:).*", "", shown)
    calls = re.findall(r"(?m)^-> (?!summator|calculator)\w+", shown)  # either of those two may do a sum
    return [*calls, *re.findall(r"\d+(?:\.\d+)?|not in your documents", answers)]


@pytest.mark.model
@pytest.mark.parametrize("page", list(filter(has_examples, PAGES)), ids=lambda page: page.name)
def test_the_examples_run(page, localised, shared, capsys):
    names = examples.given()
    for block in blocks(page, "python", "sh", "console"):
        place, code = f"{page.name}:{block.map[0] + 1}", localised(block.content)
        if block.info == "python":
            expected = examples.run_python(code, names, place)
            said = capsys.readouterr().out
            assert [line for line in expected if line not in said] == [], f"{place}\n{said}"
            continue
        for command in commands(code):
            if command.words[:1] == ["cd"]:
                os.chdir(command.words[1])
            elif command.can_run and (asked := (*command.arguments, command.shown)) not in shared.asked:
                shared.asked |= {asked} if asked[0] == "ask" else set()
                status = examples.run_command(command)
                said = "".join(capsys.readouterr())
                assert status in ((0, 3) if command.typed else (0,)), f"{place}\n{said}"
                assert [part for part in promised(command.shown) if part not in said] == [], f"{place}\n{said}"
