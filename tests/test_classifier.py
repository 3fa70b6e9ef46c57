import json
import subprocess
import sys
from pathlib import Path

import numpy as np
import pytest
import spacy
from hypothesis import given
from hypothesis import strategies as st

import waypost.classifier
from waypost.classifier import Classifier, ModelError, Prediction, evaluate
from waypost.classifier.features import FIRST_WORD, Encoder
from waypost.classifier.markup import split_words
from waypost.classifier.saved import SHIPPED, Description
from waypost.classifier.tokens import Tokenizer

CORPUS = Path(waypost.classifier.__file__).parent / "corpus"
MARKUP = [
    "<@U1>",
    "<",
    ">",
    "`",
    "```",
    "&gt; ",
    "\n",
    ":tada:",
    "?",
    " ",
    "how",
    "restart",
    "\ud800",
]
messages = st.lists(st.sampled_from(MARKUP) | st.text(max_size=6), max_size=12).map("".join)


def read(path):
    return [json.loads(line) for line in path.read_text(encoding="utf-8").splitlines()]


@pytest.mark.parametrize(
    ("text", "label"),
    [
        ("vpn down again, who do i ask", "question"),
        ("anyone know where the brand assets live", "question"),
        ("can you restart the worker?", "command"),
        ("plese resart the worker", "command"),
        ("she asked where the logs were", "statement"),
        ("```how do I restart it?```", "statement"),
        ("&gt; can you restart it?\nthat was the whole ticket", "statement"),
        (":tada:", "statement"),
        ("", "statement"),
    ],
)
def test_labels(classifier, text, label):
    assert classifier.classify(text).label == label


def test_the_shipped_model_keeps_its_skill(classifier):
    held_out = read(CORPUS / "test.jsonl")
    predictions = classifier.classify_many(row["text"] for row in held_out)
    assert evaluate(predictions, [row["label"] for row in held_out]).accuracy > 0.93


def test_markup_becomes_marks():
    text = "<@U1|al> see <https://a.example?x|this> in <#C1> :eyes: at 10:30:45 `ls`"
    text += "\n&gt; why?\n```a\nb``` &amp;lt;"
    assert " ".join(split_words(text)) == (
        "[start] [user] see [link] in [channel] [emoji] at 10:30:45 [code] "
        "[newline] [quote] [newline] [block] &lt; [end]"
    )


@pytest.fixture(scope="module")
def tokenizers():
    return Tokenizer(), spacy.blank("en")


@given(
    word=st.from_regex(r"[A-Za-z]{1,3}(['.,-][a-z]{1,2})?\??", fullmatch=True)
    | st.sampled_from(["dont", "gonna", "Im"])
)
def test_tokens_are_spacys(tokenizers, word):
    ours, nlp = tokenizers
    assert [token.text for token in ours(word)] == [token.text for token in nlp(word)]


@given(st.lists(messages, max_size=6))
def test_any_text_gets_the_same_label_alone_and_in_a_batch(classifier, texts):
    for text, prediction in zip(texts, classifier.classify_many(texts), strict=True):
        assert sum(prediction.probabilities.values()) == pytest.approx(1)
        assert prediction.probabilities == pytest.approx(
            classifier.classify(text).probabilities, abs=1e-5
        )
        assert sum(region.share for region in classifier.explain(text)) <= 1.0001


@pytest.mark.parametrize("unit", ["(", "!?", "a ", "(a) ", "`", ":a: ", "\n", "日本語"])
def test_what_reaches_spacy_is_bounded(classifier, unit):
    text = unit * (40_000 // len(unit)) + " so how do I fix this?"
    assert sum(len(token.text) for token in Encoder([]).tokens(text)) < 2100
    assert classifier.classify(text).label == "question"


def test_explain_points_at_the_ask(classifier):
    text = (
        "the build went green this morning and the notes are in the doc, could you tag the release"
    )
    strongest = classifier.explain(text)[0].text
    assert {"could", "you", "tag"} & set(strongest.split())


def test_calibration_error():
    sure, unsure = (Prediction("a", confidence, {}) for confidence in (0.95, 0.55))
    scores = evaluate([sure, sure, unsure, unsure], ["a", "a", "a", "b"])
    assert scores.calibration_error == pytest.approx(0.05)


def test_a_newer_format_is_refused(tmp_path):
    (tmp_path / "model.json").write_text('{"format": 99}')
    with pytest.raises(ModelError, match="Upgrade Waypost"):
        Classifier.load(tmp_path)


@pytest.mark.parametrize(
    ("code", "absent"),
    [
        ("from waypost.bot import Waypost; Waypost().decide('hi')", "tensorflow keras slack_sdk"),
        (
            "import waypost.classifier as c; c.Classifier.load()",
            "waypost.bot waypost.knowledge_base",
        ),
        ("import waypost.knowledge_base", "waypost.bot waypost.classifier"),
    ],
)
def test_imports_stay_apart(code, absent, tmp_path):
    check = f"{code}; import sys; print([m for m in {absent.split()} if m in sys.modules])"
    assert subprocess.check_output([sys.executable, "-c", check], cwd=tmp_path, text=True) == "[]\n"


def test_the_shipped_export_agrees_with_keras(classifier):
    from waypost.classifier import training

    texts = [row["text"] for row in read(CORPUS / "workplace" / "helpdesk.jsonl")[:100]]
    encoder = Encoder(Description.read(SHIPPED).vocabulary)
    served = [list(p.probabilities.values()) for p in classifier.classify_many(texts)]
    assert np.allclose(
        training.predict(training.restore(SHIPPED), encoder, texts), served, atol=1e-4
    )


def test_a_network_trains_saves_and_serves(tmp_path):
    import keras

    from waypost.classifier import training
    from waypost.classifier.network import WIDTH, build_network

    keras.utils.set_random_seed(0)
    texts, vocabulary = 20 * ["it is red", "so very blue"], ["red", "blue"]
    embedding = keras.layers.Embedding(FIRST_WORD + 2, WIDTH)
    network = build_network(embedding, 2)
    network.compile(keras.optimizers.Adam(0.01), "categorical_crossentropy")
    for _ in range(8):
        training.fit_epoch(
            network, Encoder(vocabulary), texts, np.tile(np.eye(2, dtype="f"), (20, 1))
        )
    training.save(network, embedding.get_weights()[0], vocabulary, ["warm", "cold"], tmp_path)
    predictions = Classifier.load(tmp_path).classify_many(texts[:2])
    assert [(p.label, p.confidence > 0.9) for p in predictions] == [("warm", True), ("cold", True)]
