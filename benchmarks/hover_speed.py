"""A generated hover over LSP, beside SmolLM2-135M-Instruct summarising the same function on every core.

Usage: hover_speed.py REPOSITORY [FUNCTIONS]
"""

import asyncio
import random
import sys
import time
from pathlib import Path
from statistics import median

import torch
from lsprotocol import types
from pygls.lsp.client import LanguageClient
from sampling import sources
from transformers import AutoModelForCausalLM, AutoTokenizer

from sapflow.features.kinds import is_test
from sapflow.workspace.workers import usable_cores

_PEER = "HuggingFaceTB/SmolLM2-135M-Instruct"


async def main() -> None:
    root, count = Path(sys.argv[1]).resolve(), int(sys.argv[2]) if sys.argv[2:] else 30
    files = [(path, source) for path, source in sources(root) if not is_test(path, [root])]
    bare = [
        (path, source, each) for path, source in files for each in source.functions if each.has_body and not each.doc
    ]
    torch.set_num_threads(usable_cores())
    tokenizer, peer = AutoTokenizer.from_pretrained(_PEER), AutoModelForCausalLM.from_pretrained(_PEER)
    client = LanguageClient("benchmark", "1")
    client.feature(types.TEXT_DOCUMENT_PUBLISH_DIAGNOSTICS)(lambda _: None)
    await client.start_io("sapflow", "serve")
    await client.initialize_async(types.InitializeParams(types.ClientCapabilities(), root_uri=root.as_uri()))
    client.initialized(types.InitializedParams())
    await client.workspace_execute_command_async(
        types.ExecuteCommandParams("sapflow.search", [{"query": "wait for the index", "wait": True}])
    )
    times = []
    for path, source, function in random.Random(0).sample(bare, count + 1):
        uri, text = Path(path).as_uri(), source.text.data.decode()
        item = types.TextDocumentItem(uri, source.language.editor_ids[0], 0, text)
        client.text_document_did_open(types.DidOpenTextDocumentParams(item))
        await asyncio.sleep(0.5)
        place = types.Position(*source.text.position(function.name_span.start, "utf-16"))
        started = time.perf_counter()
        await client.text_document_hover_async(types.HoverParams(types.TextDocumentIdentifier(uri), place))
        hovered = time.perf_counter()
        question = f"Summarise this function in one sentence.\n\n{function.code.decode()}"
        prompt = tokenizer.apply_chat_template(
            [{"role": "user", "content": question}], add_generation_prompt=True, return_tensors="pt", return_dict=True
        )
        peer.generate(**prompt, max_new_tokens=40, do_sample=False, stop_strings=[". ", ".\n"], tokenizer=tokenizer)
        times.append((hovered - started, time.perf_counter() - hovered))
        client.text_document_did_close(types.DidCloseTextDocumentParams(types.TextDocumentIdentifier(uri)))
    # The first of each loads a model.
    ours, theirs = (median(each) for each in zip(*times[1:], strict=True))
    ratios = sorted(peer_time / own for own, peer_time in times[1:])
    print(
        f"Hover {ours * 1000:.0f} ms, SmolLM2 {theirs * 1000:.0f} ms; ratio {median(ratios):.1f}, least {ratios[0]:.1f}"
    )
    await client.shutdown_async(None)
    client.exit(None)
    await client.stop()


if __name__ == "__main__":
    asyncio.run(main())
