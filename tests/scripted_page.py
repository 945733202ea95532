"""A scripted model for the page. `python -m tests.scripted_page ui ...` runs the command on it.

That process prints "REACHED HOST" for each host that it looks up or connects to.
"""

import json
import re
import sys
import time
from pathlib import Path

from crews.models import loading, stop
from tests.scripted import Scripted, calls

# Markdown, HTML and Streamlit's own marks, each of which would fetch or format something. The host is this machine.
MARKUP = "![a](http://127.0.0.1:{0}/a.png) <img src=http://127.0.0.1:{0}/b.png> **bold** `code` :red[x] $y$ :smile:"


def reply(chat, shape):
    """Asked to wait, it does so until there is a file `go`."""
    asked = next(message.content for message in reversed(chat.messages) if message.role == "user")
    while "wait" in asked and not Path("go").exists():
        stop.check()
        time.sleep(0.02)
    said, schema = " ".join(message.content for message in chat.messages[chat.fixed :]), getattr(shape, "schema", "")
    if "'weather'" in str(schema):
        place = re.findall("Riga|Lima", said) or ["Paris"]
        return calls(("weather", {"place": place[-1]} | ({"day": "next 5 days"} if "5 days" in asked else {})))
    if "'summator'" in str(schema):
        return calls(("summator", {"numbers": json.loads(f"[{','.join(re.findall('[0-9]+', asked))}]")}))
    return asked.partition("Repeat: ")[2] or "Hello."


def _tell(event, arguments):
    if event == "socket.getaddrinfo":
        print("REACHED", arguments[0], file=sys.stderr, flush=True)
    elif event in ("socket.connect", "socket.sendto") and isinstance(arguments[1], tuple):
        print("REACHED", arguments[1][0], file=sys.stderr, flush=True)


if __name__ == "__main__":
    sys.addaudithook(_tell)
    loading.open_engine = lambda settings, **_: Scripted(reply)
    from crews.cli import main

    main()
