# ruff: noqa: F401, F811  (fixtures)
"""The index and the conversations on disk: old formats, a full disk, damage, and a second writer."""

import os
import re
import sqlite3
from contextlib import closing, contextmanager, suppress
from itertools import count
from pathlib import Path

import pytest

from crews import CrewsError, LocalLLM
from crews.calling.result import Failure
from crews.chat import Conversation, Memory, conversations, delete
from crews.config.folders import home
from crews.documents import Documents
from tests.document_parts import documents, embedder, saved
from tests.scripted import Scripted, calls


def restore(name, path):
    script = (Path(__file__).parent / "formats" / name).read_text(encoding="utf-8")
    notes = str(Path("notes").resolve())
    path.parent.mkdir(parents=True, exist_ok=True)
    with closing(sqlite3.connect(path)) as db:
        db.executescript(script.replace("<notes>/", notes + os.sep).replace("<notes>", notes))
    return path


@pytest.fixture
def old_chat():
    return restore("conversations-1.sql", home() / "chat" / "conversations.db")


def test_an_index_of_format_1_opens_whole(pulled):
    documents = Documents()
    restore("index-1.sql", documents.path)
    note = saved("notes/house.md", "# House\nThe boiler was serviced on 9 March.\n")
    saved("notes/diary.txt", "This one was removed from the index.")
    assert documents.add("notes").embedded == 0
    assert {entry.source for entry in documents.entries()} == {str(note), "costs.csv", "lease.pdf"}
    found = documents.search("How much money do I leave as security?", 1)[0]  # it shares no word with the passage
    assert (found.cite().label, found.text) == ("lease.pdf, page 2", "The deposit is 1,400 euros.")
    assert documents.ask("What is the total cost?").text == "The total cost is 12 (all 2 rows)."
    assert documents.remove("lease.pdf") == 1


def test_a_conversation_of_format_1_opens_whole_and_goes_on(old_chat, pulled):
    engine = Scripted("Biscuit.")
    conversation = Conversation("home", crew="summator", llm=LocalLLM(engine=engine))
    assert [(each.name, each.crew, each.turns) for each in conversations()] == [("home", "assistant", 4)]
    assert (conversation.state.memory, conversation.state.start) == (Memory(budget=128), 3)
    assert conversation.state.summary == "The user's dog is called Biscuit."
    told, looked, failed, asked = conversation.turns()
    assert (told.answer, asked.recalled_text) == ("Noted: your dog is called Biscuit.", told.question)
    assert (looked.calls[0]["arguments"], looked.steps[1].content.private) == ({"flat": "Elm"}, True)
    assert (failed.status, type(failed.steps[1].content)) == ("failed", Failure)
    conversation.ask("What's my pet's name?")  # only the stored vector can find this fact
    assert conversation.turns()[4].recalled_text == told.question


@contextmanager
def disk_full_after(writes):
    """Yields a list that tells whether the limit was reached."""
    made, refused, connect = count(), [], sqlite3.connect

    class Filling(sqlite3.Connection):
        def spend(self, sql):
            if re.search("INSERT|REPLACE|DELETE|CREATE", sql) and next(made) >= writes:
                refused.append(sql)
                raise sqlite3.OperationalError("database or disk is full")
            return sql

        def execute(self, sql, *values):
            return super().execute(self.spend(sql), *values)

        def executemany(self, sql, values):
            return super().executemany(self.spend(sql), values)

        def executescript(self, sql):
            return super().executescript(self.spend(sql))

    with pytest.MonkeyPatch.context() as patch:
        patch.setattr(sqlite3, "connect", lambda *given, **named: connect(*given, **named, factory=Filling))
        try:
            yield refused
        except CrewsError as error:
            assert "free disk space" in str(error) and "damaged" not in str(error)


def stored_text(documents):
    with closing(sqlite3.connect(documents.path)) as db:
        db.execute("INSERT INTO words (words) VALUES ('integrity-check')")
        return sorted(row[0] for row in db.execute("SELECT text FROM passages"))


def test_a_full_disk_at_any_write_leaves_each_document_old_or_new(embedder):
    for writes in count():
        documents = Documents(f"{writes}.sqlite")
        documents.add(saved("a.txt", "Old."), saved("b.txt", "Gone."))
        with disk_full_after(writes) as refused:
            documents.add(saved("a.txt", "Newer."))
            documents.remove("b.txt")
        if not refused:
            break
        assert stored_text(documents) in (["Gone.", "Old."], ["Gone.", "Newer."])
        assert sorted(passage.text for passage in documents.search("any")) == ["Gone.", "Newer."]
    assert writes > 8 and stored_text(documents) == ["Newer."]


def test_a_full_disk_at_any_write_refuses_the_turn_or_gives_its_answer(pulled, caplog):
    for writes in count():
        engine, answers = Scripted(calls(("summator", {"numbers": [12, 30]}))), []
        conversation = Conversation(str(writes), crew="summator", llm=LocalLLM(engine=engine))
        conversation.ask("What is 12 + 30?")
        engine.chats.clear()
        caplog.clear()
        with disk_full_after(writes) as refused:
            answers.append(conversation.ask("Add 30 and 12").answer)
        kept = [turn.status for turn in conversation.turns()]
        assert [answer[-2:] for answer in answers] == (["42"] if engine.chats else []) and kept[0] == "answered"
        assert ("was not stored" in caplog.text) == bool(answers and kept != ["answered", "answered"])
        if not refused:
            break
    assert writes > 3 and kept == ["answered", "answered"]


def test_a_file_removed_while_another_process_reads_it_stays_out(documents, embedder, monkeypatch):
    documents.add(saved("notes/a.txt", "The code is 1.").parent)
    secret, embed = saved("notes/a.txt", "The code is 22."), embedder.embed
    monkeypatch.setattr(embedder, "embed", lambda texts: (Documents().remove(secret), embed(texts))[1])
    assert documents.entries() == []


def damaged(data):
    """Each page zeroed, each page's end overwritten, and the file cut short there."""
    for start in range(0, len(data), 4096):
        yield data[:start] + bytes(4096) + data[start + 4096 :]
        yield data[: start + 4076] + b"x" * 20 + data[start + 4096 :]
        yield data[: start + 100]


def test_a_damaged_index_answers_or_says_so(documents):
    documents.add(saved("a.txt", "The shed code is 7741."), saved("t.csv", "kind,cost\nfood,5\nrent,7"))
    refusals = 0
    for data in damaged(documents.path.read_bytes()):
        documents.clear()
        documents.path.write_bytes(data)
        try:
            answers = [Documents().ask(question, quote=True) for question in ("shed code?", "Total cost")]
        except CrewsError as error:
            assert "remove --all" in str(error)
            refusals += 1
        else:
            is_overwritten = b"x" * 20 in data  # inside a value, SQLite cannot tell
            assert is_overwritten or ("7741" in answers[0].text and "is 12 " in answers[1].text)
    assert refusals > 10


def test_a_damaged_conversation_file_is_read_or_named(old_chat):
    refusals = 0
    for data in damaged(old_chat.read_bytes()):
        old_chat.write_bytes(data)
        try:
            conversations()
            assert Conversation("home").state.start in (1, 3)
            assert all(turn.messages for turn in Conversation("home").turns())
        except CrewsError as error:
            assert "is damaged" in str(error)
            refusals += 1
    assert refusals > 5


@pytest.mark.parametrize("value", ["{", "[]", '{"memory": {"kind": "x"}}', None])
def test_one_damaged_conversation_can_be_deleted_and_spares_the_others(old_chat, value):
    with closing(sqlite3.connect(old_chat)) as db, db:
        db.execute("INSERT INTO conversations VALUES ('bad', ?)", [value or ""])
        db.execute("INSERT INTO turns VALUES ('bad', 1, 0, 'Why?', ?)", [value])
    assert [each.name for each in conversations()] == ["home", "bad"]
    for read in (Conversation.turns, lambda conversation: conversation.ask("Why?")):
        with pytest.raises(CrewsError, match="chat delete"):
            read(Conversation("bad"))
    delete("bad")
    assert [each.turns for each in conversations()] == [4]


def test_another_programs_database_is_left_alone(embedder):
    with closing(sqlite3.connect("theirs.db")) as db:
        db.execute("CREATE TABLE photos (name)")
    before = Path("theirs.db").read_bytes()
    with pytest.raises(CrewsError, match="another program"):
        Documents("theirs.db").add(saved("a.txt", "Hello."))
    assert Path("theirs.db").read_bytes() == before
