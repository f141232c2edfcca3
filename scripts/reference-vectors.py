"""Writes src/nlp/encoder/reference-vectors.json with Python's transformers, at full precision.

Run it from the project's root, after `pip install torch transformers`. Each sentence is
tokenized as one string and aligned by the tokenizer's character offsets, so the vectors
also test Seedbed's word-by-word alignment.
"""

import json
from pathlib import Path
from typing import Any, NamedTuple, TypedDict

import torch
import transformers
from transformers import AutoModel, AutoModelForMaskedLM, AutoTokenizer


class ModelSpec(NamedTuple):
    repository: str
    revision: str
    exit_layer: int
    has_lm_head: bool
    # Text before every input, equivalent to `prefixIds` in word-tokenizer.ts.
    prefix: str


class Sentence(TypedDict):
    # Each word includes its leading space.
    words: list[str]
    # Indexes of the words whose vectors are written.
    wordIndexes: list[int]


OUTPUT_PATH = Path("src/nlp/encoder/reference-vectors.json")
MODELS = {
    "accurate": ModelSpec(
        repository="FacebookAI/roberta-base",
        revision="e2da8e2f811d1448a5b465c236feacd80ffbac7b",
        exit_layer=5,
        has_lm_head=True,
        prefix=".",
    ),
    "fast": ModelSpec(
        repository="sentence-transformers/all-MiniLM-L12-v2",
        revision="a50ef00143b4d5391434df20ae11632588ac25be",
        exit_layer=5,
        has_lm_head=False,
        prefix="",
    ),
}
SENTENCES: list[Sentence] = [
    {
        "words": [" Upgrading", " node.js", " to", " v2.1.3", " broke", " our", " C++", " plugin", "."],
        "wordIndexes": [0, 1, 3, 6],
    },
    {
        "words": [" Zoë", " 😀", " added", " 200", " µl", " of", " ethanol", ",", " twice", "."],
        "wordIndexes": [0, 4, 6, 8],
    },
]
TEXT = [" Firefox", " or", " any", " other"]
ANSWERS = [" browser", " language", " city"]


def round_vector(vector: torch.Tensor) -> list[float]:
    return [round(value, 3) for value in vector.tolist()]


def compute_word_vectors(model: Any, tokenizer: Any, spec: ModelSpec) -> list[list[float]]:
    """Returns the mean hidden state at `spec.exit_layer` of each selected word."""
    word_vectors = []
    for sentence in SENTENCES:
        words = sentence["words"]
        batch = tokenizer(spec.prefix + "".join(words), return_offsets_mapping=True, return_tensors="pt")
        token_ends = batch.pop("offset_mapping")[0, :, 1]
        output = model(**batch, output_hidden_states=True)
        hidden_states = output.hidden_states[spec.exit_layer][0]
        for index in sentence["wordIndexes"]:
            start = len(spec.prefix + "".join(words[:index]))
            token_mask = (token_ends > start) & (token_ends <= start + len(words[index]))
            word_vectors.append(round_vector(hidden_states[token_mask].mean(0)))
    return word_vectors


def compute_mask_outputs(model: Any, tokenizer: Any, spec: ModelSpec) -> dict[str, list[float]]:
    """Returns the head's vector at a mask after `TEXT`, and the logits of `ANSWERS`."""
    batch = tokenizer(spec.prefix + "".join(TEXT) + " <mask>.", return_tensors="pt")
    output = model(**batch, output_hidden_states=True)
    mask_index = batch.input_ids[0].tolist().index(tokenizer.mask_token_id)
    head = model.lm_head
    hidden_state = output.hidden_states[-1][0, mask_index]
    text_vector = head.layer_norm(torch.nn.functional.gelu(head.dense(hidden_state)))
    answer_ids = [tokenizer.encode(answer, add_special_tokens=False)[0] for answer in ANSWERS]
    logits = (output.logits[0, mask_index] - head.bias)[answer_ids]
    return {"textVector": round_vector(text_vector), "logitsWithoutBias": round_vector(logits)}


def compute_mean_vector(model: Any, tokenizer: Any, spec: ModelSpec) -> list[float]:
    """Returns the mean of the last layer's hidden states over the tokens of `TEXT`."""
    batch = tokenizer(spec.prefix + "".join(TEXT), return_tensors="pt")
    return round_vector(model(**batch).last_hidden_state[0].mean(0))


def compute_model_reference(spec: ModelSpec) -> dict[str, object]:
    tokenizer = AutoTokenizer.from_pretrained(spec.repository, revision=spec.revision)
    model_class = AutoModelForMaskedLM if spec.has_lm_head else AutoModel
    model = model_class.from_pretrained(spec.repository, revision=spec.revision).eval()
    word_vectors = compute_word_vectors(model, tokenizer, spec)
    if spec.has_lm_head:
        return {"wordVectors": word_vectors, **compute_mask_outputs(model, tokenizer, spec)}
    return {"wordVectors": word_vectors, "textVector": compute_mean_vector(model, tokenizer, spec)}


def main() -> None:
    with torch.no_grad():
        models = {name: compute_model_reference(spec) for name, spec in MODELS.items()}
    versions = f"transformers {transformers.__version__}, torch {torch.__version__}"
    reference = {
        "generator": f"scripts/reference-vectors.py, {versions}",
        "sentences": SENTENCES,
        "text": TEXT,
        "answers": ANSWERS,
        "models": models,
    }
    content = json.dumps(reference, ensure_ascii=False, separators=(",", ":"))
    OUTPUT_PATH.write_text(content + "\n", encoding="utf-8")


if __name__ == "__main__":
    main()
