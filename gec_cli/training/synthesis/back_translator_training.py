"""Fine-tunes a sequence-to-sequence model from corrections back to what the learners wrote."""

import json
import shutil
import tempfile
from dataclasses import asdict, dataclass
from pathlib import Path
from random import Random
from typing import Any

import torch
from rich.console import Console
from rich.progress import Progress
from transformers import T5ForConditionalGeneration, get_linear_schedule_with_warmup

from gec_cli.corpora.lines import short_name
from gec_cli.corpora.pairs import Pair, read_pairs
from gec_cli.errors import GecError
from gec_cli.text.tokens import plain
from gec_cli.training.detector.sampling import make_batches, up_to
from gec_cli.training.synthesis.pretrained import fastest_float, load_pretrained

RECORD = "back-translator.json"

_BATCH_SUBWORDS = 600
_LONGEST = 56
_WARMUP = 0.05
_NOT_SCORED = -100


@dataclass(frozen=True)
class Settings:
    base: str
    epochs: int
    subwords: int | None
    rate: float
    seed: int


def train_back_translator(corpora: list[str], output: Path, settings: Settings, device: str | None) -> None:
    _check_destination(output)
    pairs = [pair for corpus in corpora for pair in read_pairs(corpus) if pair.source != pair.target]
    torch.manual_seed(settings.seed)
    # One short pass cannot overfit, and dropout is slow on a CPU.
    model, tokenizer = load_pretrained(T5ForConditionalGeneration, settings.base, device, dropout_rate=0.0)
    batches = _plan(pairs, tokenizer, settings)
    if not batches:
        raise GecError(f"no wrong sentences of up to {_LONGEST} subwords to train on")

    model.train().shared.requires_grad_(False)
    weights = [weight for weight in model.parameters() if weight.requires_grad]
    optimizer = torch.optim.AdamW(weights, settings.rate, betas=(0.9, 0.98), fused=True)
    schedule = get_linear_schedule_with_warmup(optimizer, int(_WARMUP * len(batches)), len(batches))
    precision = fastest_float(model.device)
    with Progress(console=Console(stderr=True)) as progress:
        for step, batch in enumerate(progress.track(batches, description="Training"), 1):
            with torch.autocast(model.device.type, torch.bfloat16, enabled=precision == torch.bfloat16):
                loss = _loss(model, tokenizer, batch)
            loss.backward()
            torch.nn.utils.clip_grad_norm_(weights, 1.0, foreach=True)
            optimizer.step()
            schedule.step()
            optimizer.zero_grad()
            if step % 100 == 0 or step == len(batches):
                progress.console.out(f"step {step}/{len(batches)}: loss {loss.item():.2f}", highlight=False)

    record = asdict(settings) | {"base": short_name(settings.base), "data": list(map(short_name, corpora))}
    _save(model, tokenizer, record | {"sentences": sum(map(len, batches))}, output)


def _plan(pairs: list[Pair], tokenizer: Any, settings: Settings) -> list[list[Pair]]:
    lengths = {}
    for pair in pairs:
        sides = tokenizer([plain(pair.source), plain(pair.target)]).input_ids
        if max(map(len, sides)) <= _LONGEST and not any(tokenizer.unk_token_id in ids for ids in sides):
            lengths[pair] = len(sides[0])
    random = Random(settings.seed)
    batches = [
        groups
        for _ in range(settings.epochs)
        for groups in make_batches([(p,) for p in lengths], lengths.__getitem__, _BATCH_SUBWORDS, random)
    ]
    return [[pair for (pair,) in groups] for groups in up_to(settings.subwords, batches, lengths.__getitem__)]


def _loss(model: Any, tokenizer: Any, batch: list[Pair]) -> torch.Tensor:
    correct, wrong = (
        tokenizer(list(map(plain, texts)), padding=True, return_tensors="pt").to(model.device)
        for texts in ([pair.target for pair in batch], [pair.source for pair in batch])
    )
    labels = wrong.input_ids.masked_fill(wrong.attention_mask == 0, _NOT_SCORED)
    return model(correct.input_ids, correct.attention_mask, labels=labels, use_cache=False).loss


def _check_destination(output: Path) -> None:
    if output.exists() and not (output / RECORD).exists() and (output.is_file() or any(output.iterdir())):
        raise GecError(f"{output}: exists and is not a back-translator")
    output.mkdir(parents=True, exist_ok=True)


def _save(model: Any, tokenizer: Any, record: dict[str, object], output: Path) -> None:
    with tempfile.TemporaryDirectory(dir=output.absolute().parent, prefix=f".{output.name}.") as scratch:
        model.save_pretrained(scratch)
        tokenizer.save_pretrained(scratch)
        Path(scratch, RECORD).write_text(json.dumps(record, indent=1) + "\n", "utf-8")
        for file in Path(scratch).iterdir():
            shutil.move(file, output / file.name)
