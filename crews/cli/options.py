"""The options that several commands take."""

from typing import Annotated

import typer

Model = Annotated[str | None, typer.Option("--model", "-m", help="A name from `crews models list`, or a .gguf file.")]
BaseUrl = Annotated[str | None, typer.Option(help="The address of LM Studio, llama-server, Ollama or the like.")]
Json = Annotated[bool, typer.Option("--json", help="Print JSON.")]
Trace = Annotated[bool, typer.Option("--trace", help="Show each prompt, decision, call and token count.")]
