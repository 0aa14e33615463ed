"""The processes of a run: one, or as many as `torchrun` started, each on its own device."""

import ctypes
import os
import platform
from collections.abc import Callable, Iterator
from contextlib import contextmanager
from typing import Any

import torch
from accelerate import Accelerator, DistributedDataParallelKwargs
from accelerate.state import AcceleratorState
from accelerate.utils import broadcast_object_list, gather_object

from gec_cli.detector.network import Network
from gec_cli.detector.weights import choose_device
from gec_cli.errors import GecError


@contextmanager
def joining_run(device_name: str | None, mixed_precision: bool) -> Iterator[Accelerator]:
    device = choose_device(device_name)
    here, gpus = int(os.environ.get("LOCAL_WORLD_SIZE", 1)), torch.cuda.device_count()
    if device.type == "cuda" and here > gpus:
        raise GecError(f"{here} processes on this machine need a CUDA device each, and it has {gpus}")
    _keep_freed_memory()
    # This also keeps the gradients' buckets as they start, so that a resumed run adds in the same order.
    parallel = DistributedDataParallelKwargs(find_unused_parameters=True)
    accelerator = Accelerator(
        cpu=device.type == "cpu",
        mixed_precision=low_precision(device) if mixed_precision else "no",
        kwargs_handlers=[parallel],
    )
    try:
        yield accelerator
    finally:
        accelerator.state.destroy_process_group()
        # accelerate would otherwise hold a later run in this process to this one's settings.
        AcceleratorState._reset_state(reset_partial_state=True)


def _keep_freed_memory() -> None:
    """glibc hands each large tensor back to the system, and every step would fault its pages in again."""
    if platform.libc_ver()[0] == "glibc":
        trim_threshold, most_mappings = -1, -4
        ctypes.CDLL(None).mallopt(trim_threshold, 2**31 - 1)
        ctypes.CDLL(None).mallopt(most_mappings, 0)


def speed_up(networks: list[Network], compiled: bool) -> None:
    """For a GPU."""
    # cuDNN's attention makes a plan for each new shape, and nearly every batch has one.
    torch.backends.cuda.enable_cudnn_sdp(False)
    for network in networks:
        network.encoder.set_attn_implementation("sdpa")
        for layer in network.encoder.encoder.layer if compiled else ():
            layer.compile(dynamic=True)


def low_precision(device: torch.device) -> str:
    """bfloat16 only where the hardware has it; emulated, it is many times slower than float32."""
    if device.type == "cuda":
        return "bf16" if torch.cuda.is_bf16_supported(including_emulation=False) else "fp16"
    return "bf16" if torch.cpu._is_avx512_bf16_supported() else "no"


def from_main[Result](accelerator: Accelerator, work: Callable[[], Result]) -> Result:
    """Only the main process does it, since machines need not share a disk. All get its result or error."""
    outcome: list[Any] = [None]
    if accelerator.is_main_process:
        try:
            outcome = [work()]
        except GecError as error:
            outcome = [error]
    (result,) = broadcast_object_list(outcome)
    if isinstance(result, GecError):
        raise result
    return result


def check_same_run(run_id: str) -> None:
    if len(set(gather_object([run_id]))) > 1:
        raise GecError("the processes differ in their data, settings or starting model")
