"""Choosing a device, working on it, and leaving it. `pytest -m gpu` runs the tests that take `cuda` on a real one."""

import json

import numpy as np
import pytest
from click.testing import CliRunner

from sapflow.cli.main import commands
from sapflow.encoding.graph import encode_query
from sapflow.features.repair.suggestions import suggest_fixes
from sapflow.inference import runtime
from sapflow.inference.decoding import Memory, Stepper
from sapflow.inference.devices import DeviceError, gpu
from sapflow.inference.encoder import Encoder
from sapflow.inference.models import BUNDLED, Models
from sapflow.inference.repairer import Repairer
from sapflow.inference.runtime import Graph
from sapflow.inference.summariser import Summariser
from sapflow.settings import Settings
from stand_in_gpu import StandInGpu, driver_without_libraries
from support import CASES, EXAMPLES, ORIGINAL, parse, python, run, run_json

FUNCTION = parse("a.java", ORIGINAL).functions[0]
RELEASED_ENCODER, RELEASED_SUMMARISER = CASES / "export_format_1", CASES / "summariser_format_1"
STEPS = [([2], [0]), ([5, 6, 7], [0, 0, 0]), ([8, 9, 10], [2, 0, 1]), ([5, 6, 7], [0, 1, 2]), ([11, 12], [0, 1])]


@pytest.fixture(autouse=True)
def told(monkeypatch):
    """Each test meets the GPU afresh. Gives what the user is told."""
    messages = []
    monkeypatch.setattr(gpu, "problem", None)
    monkeypatch.setattr(gpu, "report", messages.append)
    for cached in (remembered := (runtime._prepare_cuda, runtime._selection)):
        cached.cache_clear()
    yield messages
    for cached in remembered:
        cached.cache_clear()


@pytest.fixture
def stand_in(monkeypatch):
    return StandInGpu(monkeypatch)


@pytest.fixture(params=["stand-in", pytest.param("real", marks=pytest.mark.gpu)])
def cuda(request):
    if request.param == "stand-in":
        request.getfixturevalue("stand_in")
    return "cuda"


def queries(encoder, count):
    return [encode_query(encoder.spec, encoder.pieces, "read the file " * (n % 7) + str(n)) for n in range(count)]


def stepper_on(device, slots=None, variant="cpu"):
    inputs, _ = Summariser(RELEASED_SUMMARISER, "cpu").sample(FUNCTION)
    encode, decode = (Graph(RELEASED_SUMMARISER, name, device, variant) for name in ("encode", "decode"))
    return Stepper(decode, Memory(encode, inputs, slots))


def test_a_vector_does_not_depend_on_its_batch(cuda):
    for device, tolerance in (("cpu", 0), (cuda, 1e-5)):
        encoder = Encoder(BUNDLED / "encoder", device)
        inputs = queries(encoder, 9)
        assert np.abs(encoder.embed_batch(inputs) - list(map(encoder.embed, inputs))).max() <= tolerance


def test_the_gpu_is_given_full_batches_of_like_length(stand_in):
    encoder = Encoder(RELEASED_ENCODER, "auto")
    assert len(encoder.embed_batch(queries(encoder, 70))) == 70
    first, second = (shapes["ids"] for file, shapes in stand_in.runs if file == "encode.cuda.onnx")
    assert (first[0], second[0]) == (encoder.batch_size, 6)
    assert first[1] <= second[1]


def test_reordered_beams_go_on_as_they_would_alone(cuda):
    stepper, written = stepper_on(cuda, slots=[0, 2, 3]), [[]]
    for tokens, parents in STEPS:
        together = stepper.step(tokens, parents)
        written = [[*written[parent], token] for token, parent in zip(tokens, parents, strict=True)]
    for tokens, row in zip(written, together, strict=True):
        alone = stepper_on("cpu", slots=[0, 2, 3], variant="cuda")
        assert np.allclose([alone.step([token], [0])[0] for token in tokens][-1], row, atol=1e-5)


def test_the_cache_and_the_memory_stay_on_the_device(cuda, monkeypatch):
    stepper, real_run, on_host, places = stepper_on(cuda, slots=[0, 2, 3]), runtime.Session.run, set(), set()

    def watched(session, inputs, fetch=None):
        outputs = real_run(session, inputs, fetch)
        for name, value in (inputs | outputs).items():
            if not isinstance(value, np.ndarray):
                places.add(value.device_name().lower())
            elif value.size:
                on_host.add(name)
        return outputs

    monkeypatch.setattr(runtime.Session, "run", watched)
    for step in STEPS:
        stepper.step(*step)
    assert on_host - {"types", "coefficients", "paths", "values", "is_name"} == {"tokens", "chosen", "probabilities"}
    assert places == {"cpu" if runtime._DEVICES["cuda"] is runtime._DEVICES["cpu"] else "cuda"}


def first_fix(repairer):
    source = parse("Scores.java", (CASES / "repair/Scores.java").read_bytes())
    return suggest_fixes(source, source.functions[0], repairer)[0]


def test_the_repair_model_points_at_the_same_fix_on_both_devices(cuda):
    expected, found = (first_fix(Repairer(BUNDLED / "repair", device)) for device in ("cpu", cuda))
    assert found.edit == expected.edit
    assert 0 < abs(found.confidence - expected.confidence) < 0.05


def test_auto_takes_the_gpu_and_doctor_compares_it_with_the_cpu(cuda):
    result = CliRunner().invoke(commands, ["doctor", "--self-test", "--json"], catch_exceptions=False)
    report = json.loads(result.stdout)
    assert (result.exit_code, report["why_no_gpu"]) == (0, None)
    for model in report["models"].values():
        assert (model["device"], model["provider"]) == (cuda, "CUDAExecutionProvider")
        assert min(model["against_cpu"][figure] for figure in ("difference", "cpu_ms", "cuda_ms")) > 0


@pytest.mark.gpu
def test_commands_work_on_the_gpu(tmp_path):
    (tmp_path / "cuda.toml").write_text("device = 'cuda'")
    on_gpu = ("--config", tmp_path / "cuda.toml")
    assert run_json(*on_gpu, "search", "total of an invoice", EXAMPLES)[0]["path"].startswith("billing/")
    assert "model" in {each["source"] for each in run_json(*on_gpu, "summarize", EXAMPLES)}


@pytest.mark.parametrize("runs", range(9))
def test_decoding_moves_to_the_cpu_wherever_the_gpu_fails(stand_in, told, runs):
    stepper, on_cpu = stepper_on("auto", slots=[0, 2, 3]), stepper_on("cpu", slots=[0, 2, 3])
    stand_in.runs_left = runs
    found, expected = ([each.step(*step) for step in STEPS] for each in (stepper, on_cpu))
    assert np.array_equal(found[-1], expected[-1])
    assert told == [
        "Models run on the CPU, since the GPU failed (CUDA failure 719: launch failure). "
        'To stay on the CPU, set device = "cpu".'
    ]


@pytest.mark.parametrize("runs", [0, 1])
def test_a_repair_moves_to_the_cpu_before_or_after_pointing(stand_in, told, runs):
    repairer = Repairer(BUNDLED / "repair", "auto")
    stand_in.runs_left = runs
    assert "i < scores.length" in first_fix(repairer).text
    assert (repairer.device, len(told)) == ("cpu", 1)


def test_embedding_moves_to_the_cpu_and_takes_every_model_along(stand_in, told):
    encoder, on_cpu = Encoder(RELEASED_ENCODER, "auto"), Encoder(RELEASED_ENCODER, "cpu")
    summariser, inputs = Summariser(RELEASED_SUMMARISER, "auto"), queries(encoder, 70)
    assert encoder.identity != on_cpu.identity
    stand_in.runs_left = 1
    assert np.array_equal(encoder.embed_batch(inputs), on_cpu.embed_batch(inputs))
    assert (encoder.identity, encoder.batch_size, summariser.device) == (on_cpu.identity, 1, "cpu")
    stand_in.runs_left, stand_in.runs = 100, []
    assert list(summariser.sentences(FUNCTION, [summariser.general_words]))
    assert (len(told), stand_in.runs) == (1, [])


def test_a_wrong_input_is_not_held_against_the_gpu(stand_in, told):
    graph = Graph(RELEASED_ENCODER, "encode", "auto")
    with pytest.raises(runtime.ModelError, match=r"cannot run encode\.cpu\.onnx"):
        graph.run(dict.fromkeys(("ids", "positions", "is_token", "mask", "spelling"), np.zeros(1)))
    assert (graph.device, told) == ("cuda", [])


def test_cuda_fails_with_the_cause_and_never_falls_back(stand_in, told):
    encoder = Encoder(RELEASED_ENCODER, "cuda")
    stand_in.runs_left = 0
    with pytest.raises(DeviceError, match=r'device is "cuda", but the GPU failed \(CUDA failure 719'):
        encoder.embed_query("total")
    assert (encoder.device, told) == ("cuda", [])


@pytest.mark.parametrize("missing", ["at loading", "at the first operator that needs cuDNN"])
def test_missing_libraries_are_mentioned_once(stand_in, missing):
    stand_in.has_libraries = missing != "at loading"
    stand_in.runs_left, stand_in.failure = 1, "ReduceL2 node: cuDNN is unavailable for CUDA Execution Provider"
    messages = []
    models = Models(Settings(), messages.append)
    assert models.encoder().embed_query("total").any()
    assert models.translator().device == models.device == "cpu"
    assert ["`cuda` extra" in each for each in messages] == [True]


def test_without_a_driver_auto_is_silent_and_cuda_says_so(monkeypatch, told):
    monkeypatch.setattr(runtime, "_has_driver", lambda: False)
    assert (Encoder(RELEASED_ENCODER, "auto").device, told) == ("cpu", [])
    with pytest.raises(DeviceError, match=r"no NVIDIA driver|no CUDA support"):
        Encoder(RELEASED_ENCODER, "cuda")


def test_commands_say_what_to_install_on_stderr_alone(tmp_path, monkeypatch):
    driver_without_libraries(tmp_path, monkeypatch)
    done = run("summarize", EXAMPLES / "billing", "--json")
    assert json.loads(done.stdout)
    assert ["`cuda` extra" in line for line in done.stderr.splitlines()] == [True]
    (tmp_path / "cuda.toml").write_text("device = 'cuda'")
    for command in (["search", "total"], ["summarize"]):
        failed = run("--config", tmp_path / "cuda.toml", *command, EXAMPLES / "billing", status=2)
        assert failed.stderr.startswith('Error: device is "cuda", but the NVIDIA driver is there')
        assert failed.stdout == ""


def test_doctor_runs_every_bundled_model_and_says_why_not_on_the_gpu(tmp_path, monkeypatch):
    driver_without_libraries(tmp_path, monkeypatch)
    report = run_json("doctor", "--self-test")
    assert set(report["models"]) == {path.name for path in BUNDLED.iterdir()}
    assert {(each["problem"], each["provider"]) for each in report["models"].values()} == {
        (None, "CPUExecutionProvider")
    }
    assert "`cuda` extra" in report["why_no_gpu"]


def test_making_the_models_loads_nothing():
    script = "from sapflow.inference.models import Models, Settings\nassert not Models(Settings(), print).device"
    assert set(python(f"{script}\nimport sys\nprint(*sys.modules)").split()).isdisjoint(
        {"onnxruntime", "tokenizers", "numpy"}
    )
