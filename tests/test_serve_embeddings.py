"""/v1/embeddings."""

import numpy as np
import pytest
from hypothesis import given
from hypothesis import strategies as st
from langchain_openai import OpenAIEmbeddings
from mistralai.client import Mistral
from openai import OpenAI
from tokenizers import Tokenizer, models, pre_tokenizers

from crews.server.embeddings import Embeddings, EmbeddingsBody
from crews.server.running import open_embeddings
from tests.served import Puppet, serving


class Letters:
    """An embedder that counts a, b and everything else."""

    def __init__(self):
        self.seen = []

    def embed(self, texts):
        self.seen += texts
        rows = np.array([[t.count("a"), t.count("b"), bool(t.strip("ab "))] for t in texts], np.float32)
        return rows / np.linalg.norm(rows, axis=1, keepdims=True)


def letters():
    tokenizer = Tokenizer(models.WordPiece({"[UNK]": 0, "a": 1, "b": 2, "##a": 3, "##b": 4}, unk_token="[UNK]"))
    tokenizer.pre_tokenizer = pre_tokenizers.BertPreTokenizer()
    return Embeddings("letters", Letters(), tokenizer.compile())


def test_each_client_gets_the_same_vectors():
    texts, wanted = ["a a", "b"], [[1, 0, 0], [0, 1, 0]]
    with serving(Puppet(), letters()) as client:
        url = str(client.base_url)
        packed = OpenAI(base_url=url, api_key="unused").embeddings.create(model="any", input=texts)
        mistral = Mistral(server_url=url.removesuffix("/v1/")).embeddings.create(model="any", inputs=texts)
        langchain = OpenAIEmbeddings(base_url=url, api_key="unused", check_embedding_ctx_length=False)
        assert langchain.embed_documents(texts) == wanted
        alone = client.post("/embeddings", json={"input": "b", "dimensions": 3}).json()
    assert [each.embedding for each in packed.data] == [each.embedding for each in mistral.data] == wanted
    assert (packed.model, packed.usage.total_tokens) == ("letters", 3)
    assert alone["data"] == [{"object": "embedding", "index": 0, "embedding": wanted[1]}]


def test_the_parts_of_a_long_text_count_by_their_length():
    (entry,) = letters().reply(EmbeddingsBody(input="a " * 254 + "b " * 127))["data"]
    assert entry["embedding"] == pytest.approx(np.array([2, 1, 0]) / 5**0.5)


@given(
    st.lists(
        st.sampled_from(["a", "ab" * 40, "b,", "é", "a€b", "a\u0301b", "¡" * 300, "z" * 900, " " * 3000, "\n"]),
        max_size=30,
    )
)
def test_no_token_is_lost_and_every_part_fits(words):
    text, embeddings = " ".join(["a", *words]), letters()
    reply = embeddings.reply(EmbeddingsBody(input=text))
    parts = [embeddings.tokenizer.encode(part).ids for part in embeddings.embedder.seen]
    whole = embeddings.tokenizer.encode(text).ids
    assert [token for part in parts for token in part] == whole
    assert max(map(len, parts)) <= 254
    assert max(map(len, embeddings.embedder.seen)) <= 4096
    assert reply["usage"]["prompt_tokens"] == len(whole)


@pytest.mark.parametrize(
    ("body", "words"),
    [
        ({"input": [[1, 2]]}, "check_embedding_ctx_length=False"),
        ({"input": [1, 2]}, "check_embedding_ctx_length=False"),
        ({"input": ["a", ""]}, "empty"),
        ({"input": []}, "at least 1"),
        ({"input": ["a"] * 2049}, "2048"),
        ({"input": "a" * 100_001}, "100000"),
        ({"input": "a", "dimensions": 1536}, "have 3"),
        ({"input": "a", "encoding_format": "hex"}, "base64"),
        ({}, "input"),
    ],
)
def test_wrong_input_is_refused_with_the_remedy(body, words):
    with serving(Puppet(), letters()) as client:
        reply = client.post("/embeddings", json=body)
    assert reply.status_code == 400
    assert words in reply.json()["error"]["message"]


@pytest.mark.model
def test_the_real_embedder_reads_to_the_end_of_a_long_text(pulled):
    embeddings, opening = open_embeddings(), "The committee met again and approved the minutes. " * 40
    texts = ["volcano", opening + "Lava and ash poured from the crater. " * 30, opening * 2, "\x01"]
    vectors = [np.array(each["embedding"]) for each in embeddings.reply(EmbeddingsBody(input=texts))["data"]]
    assert vectors[0] == pytest.approx(embeddings.embedder.embed(["volcano"])[0], abs=1e-6)
    assert vectors[0] @ vectors[1] > vectors[0] @ vectors[2] + 0.1
    assert np.linalg.norm(vectors, axis=1) == pytest.approx(1, abs=1e-5)
