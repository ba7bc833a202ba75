"""Every bundled model's CUDA graphs: their operators, and their answers beside those of the CPU graphs."""

import onnx
import pytest
from onnx.defs import get_schema

from sapflow.inference import runtime
from sapflow.inference.comparison import compare
from sapflow.inference.manifest import WEIGHTS_FILE
from sapflow.inference.models import BUNDLED, Models
from sapflow.settings import Settings
from sapflow_export.graphs import SELECTIONS, for_cuda, selection, tensor_types
from support import CASES, ORIGINAL, parse

MODELS = sorted(path.parent.name for path in BUNDLED.glob("*/manifest.json"))
INFERENCE = BUNDLED.parent / "inference"
CUDA_GRAPHS = sorted(BUNDLED.glob("*/*.cuda.onnx"))
METHODS = (ORIGINAL, "class A { int larger(int a, int b) { if (a > b) { return a; } return b; } }")


def short(path):
    return f"{path.parent.name}/{path.name}"


def load(path):
    return onnx.load(path, load_external_data=False)


def kernels():
    for line in (CASES / "cuda_kernels.txt").read_text().splitlines():
        if not line.startswith("#"):
            operator, first, last, *types = line.split()
            # A kernel with no last opset serves only the version of the operator that it was written for.
            versions = range(int(first), int(last.replace("+", first)) + 1)
            yield operator, versions, {name: kinds.split(",") for name, kinds in (each.split("=") for each in types)}


def without_kernel(model):
    types, known, lacking = tensor_types(model), list(kernels()), set()
    (opset,) = (each.version for each in model.opset_import if not each.domain)
    # Constants become weights when the graph is loaded.
    for node in (node for node in model.graph.node if node.op_type != "Constant"):
        if node.domain:
            lacking.add(node.op_type)
            continue
        schema = get_schema(node.op_type, opset)
        used = {
            (formals[min(index, len(formals) - 1)].type_str, onnx.TensorProto.DataType.Name(types[name]).lower())
            for formals, names in ((schema.inputs, node.input), (schema.outputs, node.output))
            for index, name in enumerate(names)
            if name
        }
        if not any(
            operator == node.op_type
            and schema.since_version in versions
            and all(kind in allowed.get(parameter, [kind]) for parameter, kind in used)
            for operator, versions, allowed in known
        ):
            lacking.add(f"{node.op_type}-{schema.since_version} {sorted(used)}")
    return lacking


@pytest.mark.parametrize("path", [*CUDA_GRAPHS, *(INFERENCE / name for name in SELECTIONS)], ids=short)
def test_every_operator_has_a_cuda_kernel(path):
    assert without_kernel(load(path)) == set()


@pytest.mark.parametrize(
    ("opset", "node", "named"),
    [
        (23, "com.microsoft.DynamicQuantizeMatMul(x, x)", "DynamicQuantizeMatMul"),
        (23, "ReduceL2(x)", "int64"),
        (12, "Add(x, x)", "Add-7"),
    ],
)
def test_a_missing_operator_type_or_version_is_noticed(opset, node, named):
    header = f'<ir_version: 10, opset_import: ["" : {opset}, "com.microsoft" : 1]>'
    (lacking,) = without_kernel(onnx.parser.parse_model(f"{header} g (int64[1] x) => (int64[1] y) {{ y = {node} }}"))
    assert named in lacking


@pytest.mark.parametrize("name", MODELS)
def test_each_cpu_graph_has_a_cuda_twin_on_the_same_weights(name):
    paths = list((BUNDLED / name).glob("*.cpu.onnx"))
    assert paths
    for path in paths:
        twin = load(path.with_name(path.name.replace(".cpu.", ".cuda.")))
        assert twin.SerializeToString() == for_cuda(load(path)).SerializeToString()
        places = [entry for each in twin.graph.initializer for entry in each.external_data]
        assert {entry.value for entry in places if entry.key == "location"} == {WEIGHTS_FILE}


@pytest.mark.parametrize("name", SELECTIONS)
def test_the_selection_graphs_are_those_that_the_exporter_describes(name):
    assert load(INFERENCE / name).graph == selection(SELECTIONS[name]).graph


@pytest.mark.parametrize("place", ["cpu", pytest.param("cuda", marks=pytest.mark.gpu)])
@pytest.mark.parametrize("name", MODELS)
def test_the_two_graphs_agree(name, place):
    model = getattr(Models(Settings(device="cpu"), pytest.fail), name)()
    for code in METHODS:
        comparison = compare(BUNDLED / name, *model.sample(parse("a.java", code).functions[0]), place)
        assert 0 < comparison.difference < comparison.limit / 2


@pytest.mark.gpu
@pytest.mark.parametrize("path", CUDA_GRAPHS, ids=short)
def test_only_arithmetic_on_shapes_is_left_to_the_cpu(path):
    runtime.Graph(BUNDLED / "encoder", "encode", "cuda")
    options = runtime.onnxruntime.SessionOptions()
    options.add_session_config_entry("session.record_ep_graph_assignment_info", "1")
    providers = [runtime.PROVIDERS["cuda"], runtime.PROVIDERS["cpu"]]
    parts = runtime.onnxruntime.InferenceSession(path, options, providers).get_provider_graph_assignment_info()
    left = {node.op_type for part in parts if part.ep_name != providers[0] for node in part.get_nodes()}
    assert left <= {"Add", "Concat", "Gather", "Mul", "Reshape", "Slice", "Squeeze", "Unsqueeze"}
