"""The peer in search: all-MiniLM-L6-v2 as published, in ONNX float32, on raw code."""

import numpy as np
import onnxruntime
from huggingface_hub import hf_hub_download
from tokenizers import Tokenizer

from sapflow.syntax.outline import Function

_NAME, _MAX_TOKENS = "Xenova/all-MiniLM-L6-v2", 256


def raw_text(function: Function) -> str:
    doc = "" if function.raw_doc.encode() in function.source else function.raw_doc
    return f"{doc}\n{function.source.decode()}"


class StockMiniLM:
    def __init__(self) -> None:
        options = onnxruntime.SessionOptions()
        options.intra_op_num_threads = 1
        model = hf_hub_download(_NAME, "onnx/model.onnx")
        self._session = onnxruntime.InferenceSession(model, options, ["CPUExecutionProvider"])
        self._tokenizer = Tokenizer.from_file(hf_hub_download(_NAME, "tokenizer.json"))
        self._tokenizer.enable_truncation(_MAX_TOKENS)
        self._tokenizer.no_padding()

    def embed(self, text: str) -> np.ndarray:
        ids = np.array([self._tokenizer.encode(text).ids], np.int64)
        inputs = {"input_ids": ids, "attention_mask": np.ones_like(ids), "token_type_ids": np.zeros_like(ids)}
        vector = self._session.run(None, inputs)[0][0].mean(0)
        return vector / np.linalg.norm(vector)
