"""Traces a model into ONNX graphs, for the CPU and for CUDA, that all read one weights file."""

import json
import logging
import warnings
from collections.abc import Mapping
from pathlib import Path
from typing import Any

import onnx
import torch
from onnx import helper, numpy_helper
from safetensors.torch import save_file
from torch import Tensor, nn

from sapflow.inference.manifest import WEIGHTS_FILE, graph_file
from sapflow_training.decoder import Memory

# The first with a fused Attention operator.
_OPSET = 23
# Which axes of each input vary, by name.
_AXES = {
    **dict.fromkeys(("ids", "positions", "is_token"), ("batch", "slots")),
    **dict.fromkeys(("mask", "spelling"), ("batch", "slots", "slots")),
    **dict.fromkeys(("types", "coefficients"), ("batch", "nodes")),
    **dict.fromkeys(("paths", "values", "is_name"), ("batch", "slots")),
    "clues": ("batch", "slots"),
    "relations": ("batch", None, "slots", "slots"),
    "tokens": ("beams",),
    **dict.fromkeys(("past_keys", "past_values"), (None, "beams", None, "written")),
    **dict.fromkeys(("memory_keys", "memory_values"), (None, None, None, "slots")),
    **dict.fromkeys(("copy_keys", "copy_ids"), (None, "slots")),
}
MEMORY = ("memory_keys", "memory_values", "copy_keys", "copy_ids")
# The graphs in sapflow/inference, which serve every export. Each file is `selection` of these axes.
SELECTIONS = {
    "beams.onnx": {"past_keys": 1, "past_values": 1},
    "slots.onnx": {name: _AXES[name].index("slots") for name in MEMORY},
}


class Encode(nn.Module):
    def __init__(self, model: nn.Module) -> None:
        super().__init__()
        self.model = model

    def forward(self, *inputs: Tensor) -> tuple[Tensor, ...]:
        output = self.model(*inputs)
        # An output that is also an input would rename that input.
        return tuple(each.clone() for each in output[: len(MEMORY)]) if isinstance(output, Memory) else (output,)


class DecodeStep(nn.Module):
    def __init__(self, decoder: nn.Module) -> None:
        super().__init__()
        self.decoder = decoder

    def forward(self, *inputs: Tensor) -> tuple[Tensor, ...]:
        tokens, past_keys, past_values, keys, values, copy_keys, copy_ids = inputs
        memory = Memory(keys, values, copy_keys, copy_ids, torch.ones_like(copy_ids, dtype=torch.bool))
        result: tuple[Tensor, ...] = self.decoder(tokens, memory, (past_keys, past_values))
        return result


def trace(module: nn.Module, example: Mapping[str, Tensor], outputs: tuple[str, ...]) -> onnx.ModelProto:
    axes = tuple({axis: label for axis, label in enumerate(_AXES[name]) if label} for name in example)
    logging.getLogger("torch.onnx").setLevel(logging.ERROR)
    with warnings.catch_warnings(action="ignore"), torch.no_grad():
        program = torch.onnx.export(
            module.eval(),
            tuple(example.values()),
            input_names=list(example),
            output_names=list(outputs),
            dynamic_shapes=(axes,),
            opset_version=_OPSET,
            optimize=False,
            verbose=False,
        )
    assert program is not None
    model: onnx.ModelProto = program.model_proto
    # These hold stack traces, with the paths of the exporting machine.
    parts: list[Any] = [model, model.graph, *model.graph.node, *model.graph.input, *model.graph.output]
    for part in parts:
        part.ClearField("metadata_props")
    model.graph.ClearField("value_info")
    return model


def for_cuda(model: onnx.ModelProto) -> onnx.ModelProto:
    """CUDA has no kernel for dynamic int8, so there the same weights are widened and multiplied as floats."""
    result = onnx.ModelProto()
    result.CopyFrom(model)
    result.graph.ClearField("node")
    for node in model.graph.node:
        if node.op_type != "DynamicQuantizeMatMul":
            result.graph.node.append(node)
            continue
        (states, columns, scale, zero, bias), (output,) = node.input, node.output
        result.graph.node.extend(
            (
                helper.make_node("DequantizeLinear", [columns, scale, zero], [f"{output}.weight"], axis=1),
                helper.make_node("MatMul", [states, f"{output}.weight"], [f"{output}.product"]),
                helper.make_node("Add", [f"{output}.product", bias], [output]),
            )
        )
    _name_cast_types(result)
    return result


def tensor_types(model: onnx.ModelProto) -> dict[str, int]:
    graph = onnx.shape_inference.infer_shapes(model).graph
    types = {each.name: each.type.tensor_type.elem_type for each in (*graph.input, *graph.value_info, *graph.output)}
    return types | {each.name: each.data_type for each in graph.initializer}


def _name_cast_types(model: onnx.ModelProto) -> None:
    """CastLike has no kernel. It is expanded too late to be folded, so each run would wait for its constants."""
    types = tensor_types(model)
    for node in model.graph.node:
        if node.op_type == "CastLike":
            node.op_type = "Cast"
            node.attribute.append(helper.make_attribute("to", types[node.input.pop()]))


def selection(axes: Mapping[str, int]) -> onnx.ModelProto:
    """A graph that takes the `chosen` indices of each named tensor along its axis, as `NAME.chosen`."""
    types = {name: onnx.TensorProto.INT64 if name == "copy_ids" else onnx.TensorProto.FLOAT for name in axes}
    graph = helper.make_graph(
        [helper.make_node("Gather", [name, "chosen"], [f"{name}.chosen"], axis=axis) for name, axis in axes.items()],
        "selection",
        [helper.make_tensor_value_info(*each, None) for each in {**types, "chosen": onnx.TensorProto.INT64}.items()],
        [helper.make_tensor_value_info(f"{name}.chosen", kind, None) for name, kind in types.items()],
    )
    return helper.make_model_gen_version(graph, opset_imports=[helper.make_opsetid("", _OPSET)])


def write(model: nn.Module, graphs: Mapping[str, onnx.ModelProto], folder: Path) -> list[str]:
    """Saves `model`'s weights as safetensors, points the graphs into that file, and returns the graphs' names."""
    weights = {name: tensor.data for name, tensor in (*model.named_parameters(), *model.named_buffers())}
    save_file(weights, folder / WEIGHTS_FILE)
    with (folder / WEIGHTS_FILE).open("rb") as file:
        header = json.loads(file.read(int.from_bytes(file.read(8), "little")))
        places = {weights[name].numpy().tobytes(): file.tell() + header[name]["data_offsets"][0] for name in weights}
    names = []
    for graph, traced in graphs.items():
        for tensor in traced.graph.initializer:
            tensor.ClearField("metadata_props")
            if (data := numpy_helper.to_array(tensor).tobytes()) in places:
                onnx.external_data_helper.set_external_data(tensor, WEIGHTS_FILE, places[data], len(data))
                tensor.ClearField("raw_data")
        for device, variant in (("cpu", traced), ("cuda", for_cuda(traced))):
            names.append(graph_file(graph, device))
            (folder / names[-1]).write_bytes(variant.SerializeToString())
    return names
