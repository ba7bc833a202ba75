"""The one training loop: mixed precision, a budget in steps or minutes, checkpoints and resuming."""

import ctypes
import gc
import math
import platform
import random
import shutil
import time
from collections.abc import Callable, Iterator, Sequence
from contextlib import contextmanager, nullcontext
from functools import partial
from pathlib import Path
from typing import Any, Protocol

import msgspec
import torch
from accelerate import Accelerator, DistributedDataParallelKwargs
from accelerate.utils import set_seed
from msgspec import Struct
from torch import Tensor, nn
from torch.overrides import TorchFunctionMode
from tqdm import tqdm

from sapflow import __version__
from sapflow_training.checkpoints import Checkpoint
from sapflow_training.feeding import default_workers, feed

BEST_FOLDER = "best"
_OPTIMISER_FILE = "optimisers.pt"
_M_TRIM_THRESHOLD, _M_MMAP_THRESHOLD = -1, -3
# Reading the loss waits for the device.
_STEPS_A_LOG = 10


class Recipe(Struct, frozen=True, kw_only=True):
    # The examples that one process sees at once.
    batch_size: int
    # The batches whose gradients make one step. Processes share them, and each takes at least one.
    batches_a_step: int = 1
    # For AdamW, which trains pre-trained weights, tables and biases.
    learning_rate: float
    # For the modules that start from random weights. Their matrices are trained by Muon.
    fresh_modules: tuple[str, ...] = ()
    fresh_learning_rate: float = 0.0
    frozen_modules: tuple[str, ...] = ()
    weight_decay: float = 0.01
    second_moment: float = 0.98
    # The run ends with whichever of the three comes first.
    steps: int = 1_000_000
    minutes: float = 1e6
    epochs: float | None = None
    # The rate rises over the longer of these two, and falls to zero over the last share of the run.
    warmup_steps: int = 100
    warmup_share: float = 0.0
    decay_share: float = 0.7
    # Minutes between checkpoints.
    save_every: float = 10.0
    seed: int = 0
    # The processes that make batches for each one that trains. None chooses by the device.
    workers: int | None = None


class Task(Protocol):
    checkpoint: Checkpoint
    # What the model card should say about the training data. `pairs` is the length of an epoch.
    data: dict[str, Any]

    def batches(self, size: int, order: random.Random) -> Iterator[Any]: ...

    def loss(self, batch: Any) -> Tensor: ...

    def validate(self) -> dict[str, float]:
        """The first figure picks the best checkpoint: the lowest if it is `loss`, else the highest."""


class _Objective(nn.Module):
    """Makes a task's loss one forward pass, which is what data-parallel training wraps."""

    def __init__(self, task: Task) -> None:
        super().__init__()
        self.model = task.checkpoint.model
        self.loss = task.loss

    def forward(self, batch: Any) -> Tensor:
        return self.loss(batch)


class _WithoutBfloat16(TorchFunctionMode):
    """Muon always casts to bfloat16, which takes thirty times as long on a processor that lacks it."""

    def __torch_function__(
        self, func: Callable[..., Any], types: Any, args: Sequence[Any] = (), kwargs: dict[str, Any] | None = None
    ) -> Any:
        return args[0].clone() if func is Tensor.bfloat16 else func(*args, **(kwargs or {}))


@contextmanager
def evaluating(model: nn.Module) -> Iterator[None]:
    model.eval()
    with torch.no_grad():
        yield
    model.train()


def latest_checkpoint(run: Path) -> Path | None:
    return max(run.glob("step-*"), default=None)


def train(task: Task, recipe: Recipe, run: Path, details: dict[str, Any]) -> Path:
    """Trains until the budget is spent, going on from `run`'s last checkpoint if it has one."""
    accelerator = Accelerator(
        mixed_precision="bf16" if _has_fast_bfloat16() else "no",
        log_with="tensorboard",
        project_dir=run,
        kwargs_handlers=[DistributedDataParallelKwargs(find_unused_parameters=True)],
    )
    accelerator.init_trackers("curves")
    device = accelerator.device
    _tune_for(device)
    checkpoint = task.checkpoint
    for name, parameter in checkpoint.model.named_parameters():
        parameter.requires_grad_(not name.startswith(recipe.frozen_modules))
    objective = accelerator.prepare(_Objective(task))
    optimisers = _optimisers(checkpoint.model, recipe)
    saved = latest_checkpoint(run)
    if saved:
        for optimiser, state in zip(optimisers, torch.load(saved / _OPTIMISER_FILE, "cpu"), strict=True):
            optimiser.load_state_dict(state)
    else:
        checkpoint.history.append({"version": __version__, "steps": 0, "minutes": 0.0})
    record = checkpoint.history[-1]
    hardware = torch.cuda.get_device_name(device) if device.type == "cuda" else device.type.upper()
    record.update(details, hardware=hardware, data=task.data, recipe=msgspec.to_builtins(recipe))
    seed = recipe.seed + record["steps"] * accelerator.num_processes + accelerator.process_index
    set_seed(seed)

    own_batches = math.ceil(recipe.batches_a_step / accelerator.num_processes)
    examples_a_step = recipe.batch_size * own_batches * accelerator.num_processes
    record["recipe"]["batch_size"] = examples_a_step
    steps = min(recipe.steps, (recipe.epochs or math.inf) * task.data["pairs"] / examples_a_step)

    started = time.monotonic() - record["minutes"] * 60
    last_saved = time.monotonic()
    workers = default_workers(device, accelerator.num_processes) if recipe.workers is None else recipe.workers
    batches = feed(partial(task.batches, recipe.batch_size), seed, workers)
    layout = "{l_bar}{bar}| {elapsed}<{remaining}{postfix}"

    def share_done() -> float:
        return float(min(1, max(record["steps"] / steps, record["minutes"] / recipe.minutes)))

    is_quiet = not accelerator.is_main_process
    with tqdm(total=1.0, initial=share_done(), bar_format=layout, mininterval=5, disable=is_quiet) as bar:
        while (done := share_done()) < 1:
            scale = _rate_scale(recipe, record["steps"], done)
            for _ in range(own_batches):
                loss = objective(next(batches))
                accelerator.backward(loss / own_batches)
            accelerator.clip_grad_norm_(objective.parameters(), 1.0)
            for optimiser in optimisers:
                for group in optimiser.param_groups:
                    group["lr"] = group["peak"] * scale
                with _WithoutBfloat16() if accelerator.mixed_precision == "no" else nullcontext():
                    optimiser.step()
                optimiser.zero_grad()
            record["minutes"] = _agreed(accelerator, time.monotonic() - started) / 60
            record["steps"] += 1
            if record["steps"] % _STEPS_A_LOG == 1:
                accelerator.log({"loss": loss.item()}, step=record["steps"])
                bar.set_postfix(step=record["steps"], loss=f"{loss.item():.3f}", refresh=False)
            bar.update(done - bar.n)
            if time.monotonic() - last_saved > recipe.save_every * 60:
                _save(accelerator, task, optimisers, run)
                last_saved = time.monotonic()
    saved = _save(accelerator, task, optimisers, run)
    accelerator.wait_for_everyone()
    # The wrapped model keeps the process group's threads alive, and one still running at exit aborts the process.
    del objective, batches
    accelerator.free_memory()
    accelerator.end_training()
    return saved


def _agreed(accelerator: Accelerator, seconds: float) -> float:
    """Every process must agree on the time, or one would stop while the others wait for it."""
    if accelerator.num_processes == 1:
        return seconds
    return float(accelerator.reduce(torch.tensor(seconds, device=accelerator.device), "mean").item())


def _rate_scale(recipe: Recipe, step: int, done: float) -> float:
    risen = done / recipe.warmup_share if recipe.warmup_share else 1.0
    return min(1.0, (step + 1) / recipe.warmup_steps, risen, (1 - done) / recipe.decay_share)


def _tune_for(device: torch.device) -> None:
    """On a CPU, these together nearly halve the time of a step."""
    # cuDNN plans its attention anew for every shape, and few batches have the same one.
    torch.backends.cuda.enable_cudnn_sdp(False)
    if device.type == "cpu":
        # The fused kernel's backward pass is slow on short inputs. These switches cover the CPU too.
        torch.backends.cuda.enable_flash_sdp(False)
        torch.backends.cuda.allow_fp16_bf16_reduction_math_sdp(True)
    # Making examples leaves many small cycles, and each collection would look over all that is loaded.
    gc.freeze()
    gc.set_threshold(50_000)
    if platform.libc_ver()[0] == "glibc":
        # Freed activations are kept for the next step, not handed back to be faulted in again.
        for threshold in (_M_TRIM_THRESHOLD, _M_MMAP_THRESHOLD):
            ctypes.CDLL(None).mallopt(threshold, 2**31 - 1)


def _has_fast_bfloat16() -> bool:
    return torch.cuda.is_bf16_supported() if torch.cuda.is_available() else torch.cpu._is_avx512_bf16_supported()


def _optimisers(model: nn.Module, recipe: Recipe) -> list[torch.optim.Optimizer]:
    tables = {id(module.weight) for module in model.modules() if isinstance(module, nn.Embedding)}
    linears = {id(module.weight) for module in model.modules() if isinstance(module, nn.Linear)} - tables
    kept, fresh, fresh_matrices = [], [], []
    for name, parameter in model.named_parameters():
        if not name.startswith(recipe.fresh_modules):
            kept.append(parameter)
        elif id(parameter) in linears:
            fresh_matrices.append(parameter)
        else:
            fresh.append(parameter)
    groups = [
        {"params": kept, "peak": recipe.learning_rate},
        {"params": fresh, "peak": recipe.fresh_learning_rate},
    ]
    adam = torch.optim.AdamW(groups, betas=(0.9, recipe.second_moment), weight_decay=recipe.weight_decay, fused=True)
    optimisers: list[torch.optim.Optimizer] = [adam]
    if fresh_matrices:
        group = {"params": fresh_matrices, "peak": recipe.fresh_learning_rate}
        optimisers.append(torch.optim.Muon([group], adjust_lr_fn="match_rms_adamw"))
    return optimisers


def _save(accelerator: Accelerator, task: Task, optimisers: list[torch.optim.Optimizer], run: Path) -> Path:
    """The new folder appears whole before the old one goes, so a kill at any moment leaves a checkpoint."""
    model, record = task.checkpoint.model, task.checkpoint.history[-1]
    target = run / f"step-{record['steps']:08}"
    if accelerator.is_main_process and not target.exists():
        with evaluating(model), accelerator.autocast():
            record["validation"] = task.validate()
        accelerator.log(record["validation"], step=record["steps"])
        tqdm.write(f"step {record['steps']}: {record['validation']}")
        older, unfinished = list(run.glob("step-*")), run / "partial"
        name, figure = next(iter(record["validation"].items()))
        if (merit := -figure if name == "loss" else figure) >= record.get("best", -math.inf):
            record["best"] = merit
            task.checkpoint.save(run / BEST_FOLDER)
        task.checkpoint.save(unfinished)
        torch.save([optimiser.state_dict() for optimiser in optimisers], unfinished / _OPTIMISER_FILE)
        unfinished.rename(target)
        for folder in older:
            shutil.rmtree(folder)
    return target
