"""Loads a `transformers` model by hub name or folder."""

from typing import Any

import torch
from transformers import AutoTokenizer, logging

from gec_cli.detector.weights import choose_device
from gec_cli.errors import GecError
from gec_cli.training.detector.processes import low_precision


def load_pretrained(kind: Any, name: str, device: str | None, **settings: float) -> tuple[Any, Any]:
    """The model, in evaluation mode on its device, and its tokenizer."""
    logging.set_verbosity_error()
    logging.disable_progress_bar()
    chosen = choose_device(device)
    try:
        model = kind.from_pretrained(name, dtype=torch.float32, **settings)
        return model.to(chosen).eval(), AutoTokenizer.from_pretrained(name)
    except Exception as error:  # Each file format has its own exception, and tokenizers raises the bare one.
        raise GecError(f"cannot load the model '{name}': {str(error).partition(chr(10))[0]}") from None


def fastest_float(device: torch.device) -> torch.dtype:
    return torch.bfloat16 if low_precision(device) == "bf16" else torch.float32


def load_for_worker(kind: Any, name: str, device: str) -> tuple[Any, Any]:
    """For inference in one of several processes, each of which has one core."""
    torch.set_num_threads(1)
    model, tokenizer = load_pretrained(kind, name, device)
    return model.to(fastest_float(model.device)), tokenizer
