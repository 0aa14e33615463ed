"""The training loop."""

import ctypes
import hashlib
import platform
from dataclasses import asdict
from pathlib import Path
from random import Random

import numpy as np
import torch
from rich.console import Console
from rich.progress import Progress

from gec_cli.corpora.lines import short_name
from gec_cli.corpora.pairs import read_pairs
from gec_cli.detector.folder import ModelFolder, check_destination
from gec_cli.detector.network import Network
from gec_cli.detector.weights import choose_device
from gec_cli.errors import GecError
from gec_cli.training.detector.batches import Batch, Collator
from gec_cli.training.detector.checkpoints import Checkpoint
from gec_cli.training.detector.losses import pair_weight, total_loss
from gec_cli.training.detector.monitor import dev_scores
from gec_cli.training.detector.recipe import Recipe
from gec_cli.training.detector.sampling import locate, make_batches, plan, read_source, taught_sentences
from gec_cli.training.detector.start import choose_vocabulary, from_folder, from_pretrained
from gec_cli.training.detector.teacher import Imitation, Teacher

_DEV_SENTENCES = 600


def train(recipe: Recipe, output: Path, init: str | None, data: Path | None, device_name: str | None) -> None:
    check_destination(output)
    device = choose_device(device_name)
    _keep_freed_memory()
    corpora = [read_source(source, data) for source in recipe.data]
    torch.manual_seed(recipe.seed % 2**32)
    teacher = Teacher(recipe.teacher) if recipe.teacher else None
    if init:
        model = from_folder(ModelFolder(init))
    else:
        pairs = (pair for clusters in corpora for cluster in clusters for pair in cluster)
        words = teacher.model.vocabulary if teacher else choose_vocabulary(pairs, recipe.vocabulary)
        model = from_pretrained(recipe.encoder, words, recipe.layers)
    if teacher and teacher.model.vocabulary != model.vocabulary:
        raise GecError(f"{init}: has not the same vocabulary as its teacher")
    collate = Collator(model.subwords, model.vocabulary)
    batches = plan(recipe, corpora, collate.length)
    if not batches:
        raise GecError("no sentences to train on")
    dev = {name: _dev_batches(locate(name, data), collate) for name in recipe.dev}

    network, imitation = model.network, None
    if teacher:
        teacher.read(taught_sentences(recipe, corpora, batches))
        imitation = Imitation(teacher, network.tagger.in_features)
    trained = torch.nn.ModuleList([network, imitation] if imitation else [network]).to(device).train()
    optimizer = _optimizer(network, imitation, recipe)
    peak_rates = [group["lr"] for group in optimizer.param_groups]
    run_id = hashlib.sha256(repr((recipe, model.manifest.checksums, batches)).encode()).hexdigest()
    checkpoint = Checkpoint(
        output.absolute().with_name(output.name + ".checkpoint"), run_id, trained, optimizer
    )
    done = checkpoint.restore()

    with Progress(console=Console(stderr=True)) as progress:
        bar = progress.add_task("Training", total=len(batches), completed=done)
        for step, groups in enumerate(batches[done:], done + 1):
            fraction = (step - 0.5) / len(batches)
            for group, peak in zip(optimizer.param_groups, peak_rates, strict=True):
                group["lr"] = peak * rate_factor(recipe, fraction)
            batch = collate(groups).to(device)
            with _autocast(device):
                states = network(batch.ids, batch.positions, batch.mask)
                loss = total_loss(network, states, batch, pair_weight(fraction) * recipe.pairwise)
                if teacher and imitation:
                    loss = loss + imitation(network, states, teacher.lesson(groups))
            (loss / recipe.batch_tokens).backward()
            torch.nn.utils.clip_grad_norm_(trained.parameters(), 2.0, foreach=True)
            optimizer.step()
            optimizer.zero_grad()
            progress.advance(bar)
            if step % recipe.checkpoint_every == 0:
                checkpoint.save(step)
            if step % recipe.evaluate_every == 0 or step == len(batches):
                for name, dev_batches in dev.items():
                    with _autocast(device):
                        scores = dev_scores(network, [batch.to(device) for batch in dev_batches])
                    progress.console.out(f"step {step}/{len(batches)} {name}: {scores}", highlight=False)

    subwords = sum(collate.length(pair) for groups in batches for group in groups for pair in group)
    model.manifest.training.append(_record(recipe) | {"steps": len(batches), "subwords": subwords})
    model.save(output)
    checkpoint.remove()


def rate_factor(recipe: Recipe, fraction: float) -> float:
    """Up from zero, level, then down to zero."""
    tiny = float(np.finfo(float).eps)
    return min(1.0, fraction / (recipe.warmup + tiny), (1 - fraction) / (recipe.decay + tiny))


def _optimizer(network: Network, imitation: Imitation | None, recipe: Recipe) -> torch.optim.Optimizer:
    # Frozen embeddings keep rare words where pretraining put them; frozen layers skip the backward pass.
    network.encoder.embeddings.requires_grad_(False)
    network.encoder.encoder.layer[: recipe.frozen_layers].requires_grad_(False)
    fresh = [*network.tagger.parameters(), *network.pair.parameters(), *network.parameters(recurse=False)]
    rates = [
        (list(network.encoder.parameters()), recipe.encoder_rate),
        ([*network.replacement.parameters(), *network.insertion.parameters()], recipe.word_head_rate),
        ([*fresh, *(imitation.parameters() if imitation else ())], recipe.tagger_rate),
    ]
    groups = [
        {"params": [p for p in parameters if p.requires_grad], "lr": rate} for parameters, rate in rates
    ]
    return torch.optim.AdamW(groups, betas=(0.9, 0.98), weight_decay=0.01, fused=True)


def _keep_freed_memory() -> None:
    """glibc hands each large tensor back to the system, and every step would fault its pages in again."""
    if platform.libc_ver()[0] == "glibc":
        trim_threshold, most_mappings = -1, -4
        ctypes.CDLL(None).mallopt(trim_threshold, 2**31 - 1)
        ctypes.CDLL(None).mallopt(most_mappings, 0)


def _autocast(device: torch.device) -> torch.autocast:
    """bfloat16 where the hardware has it; emulated, it is many times slower than float32."""
    native = (
        torch.cuda.is_bf16_supported() if device.type == "cuda" else torch.cpu._is_avx512_bf16_supported()
    )
    return torch.autocast(device.type, torch.bfloat16, enabled=native)


def _dev_batches(corpus: str, collate: Collator) -> list[Batch]:
    pairs = read_pairs(corpus)
    chosen = Random(0).sample(pairs, min(len(pairs), _DEV_SENTENCES))
    return [
        collate(groups) for groups in make_batches([(p,) for p in chosen], collate.length, 1000, Random(0))
    ]


def _record(recipe: Recipe) -> dict[str, object]:
    data = [asdict(source) | {"corpus": short_name(source.corpus)} for source in recipe.data]
    return asdict(recipe) | {
        "data": data,
        "dev": [short_name(name) for name in recipe.dev],
        "encoder": short_name(recipe.encoder),
        "teacher": recipe.teacher and short_name(recipe.teacher),
    }
