"""The training loop."""

import hashlib
from collections.abc import Iterable
from dataclasses import asdict
from pathlib import Path
from random import Random

import numpy as np
import torch
from accelerate import Accelerator
from rich.console import Console
from rich.progress import Progress

from gec_cli.corpora.lines import short_name
from gec_cli.corpora.pairs import Pair, read_pairs
from gec_cli.detector.folder import ModelFolder, check_destination
from gec_cli.detector.network import Network
from gec_cli.detector.whole_words import WholeWords
from gec_cli.errors import GecError
from gec_cli.training.detector.batches import Batch, Collator, ahead
from gec_cli.training.detector.checkpoints import Checkpoint
from gec_cli.training.detector.losses import pair_weight, total_loss
from gec_cli.training.detector.monitor import dev_scores
from gec_cli.training.detector.narrowing import narrowed
from gec_cli.training.detector.paper_network import from_scratch
from gec_cli.training.detector.processes import check_same_run, from_main, joining_run, speed_up
from gec_cli.training.detector.recipe import Recipe
from gec_cli.training.detector.sampling import Group, locate, make_batches, plan, read_source, share_of
from gec_cli.training.detector.start import Model, choose_vocabulary, from_folder, from_pretrained
from gec_cli.training.detector.teacher import Imitation, Teacher

_DEV_SENTENCES = 2000
# Of each corpus: enough to learn which words its corrections ask for.
_VOCABULARY_SAMPLE = 12_000
_TEACHER_SAMPLE = 200


class Objective(torch.nn.Module):
    """All that is trained, behind one call: that is where accelerate casts and shares gradients."""

    def __init__(self, network: Network, imitation: Imitation | None, label_weight: float) -> None:
        super().__init__()
        self.network, self.imitation, self.label_weight = network, imitation, label_weight

    def forward(self, batch: Batch, pair_share: float) -> torch.Tensor:
        states = self.network(batch.ids, batch.positions, batch.mask)
        loss = self.label_weight * total_loss(self.network, states, batch, pair_share)
        return loss + self.imitation(self.network, states, batch) if self.imitation else loss


def train(recipe: Recipe, output: Path, init: str | None, data: Path | None, device_name: str | None) -> None:
    with joining_run(device_name, recipe.mixed_precision) as accelerator:
        _train(recipe.sized_for(accelerator.device.type), output, init, data, accelerator)


def _train(
    recipe: Recipe, output: Path, init: str | None, data: Path | None, accelerator: Accelerator
) -> None:
    device, is_main = accelerator.device, accelerator.is_main_process
    from_main(accelerator, lambda: check_destination(output))
    corpora = [read_source(source, data) for source in recipe.data]
    pairs = _pairs(corpora)
    torch.manual_seed(recipe.seed % 2**32)
    teacher = ModelFolder(recipe.teacher) if recipe.teacher else None
    master = from_folder(teacher) if teacher else None
    model = from_folder(ModelFolder(init)) if init else _new_model(recipe, corpora, master)
    if master and master.vocabulary != model.vocabulary:
        raise GecError(f"{init}: has not the same vocabulary as its teacher")
    if recipe.feed_forward:
        model.network.to(device)
        model = narrowed(model, recipe.feed_forward, [pair.source for pair in pairs])
    collate = Collator(model.subwords, model.vocabulary, model.tags, master.subwords if master else None)
    collate.measure(pairs, device)
    batches = plan(recipe, corpora, collate.length, model.longest)
    if not batches:
        raise GecError("no sentences to train on")
    dev = {name: _dev_batches(locate(name, data), collate, model.longest) for name in recipe.dev if is_main}
    run_id = _digest((recipe, model.manifest.checksums, master and master.manifest.checksums), batches)
    check_same_run(run_id)

    network, imitation = model.network, None
    if teacher and master:
        sample = collate([groups[0] for groups in batches[:_TEACHER_SAMPLE]]).to(device)
        imitation = Imitation(Teacher(teacher, master.network, sample), network)
    if device.type == "cuda":
        speed_up([network, *([master.network] if master else [])], recipe.compile)
    trained = Objective(network, imitation, recipe.label_weight).to(device).train()
    objective, optimizer = accelerator.prepare(trained, _optimizer(network, imitation, recipe))
    peak_rates = [group["lr"] for group in optimizer.param_groups]
    path = output.absolute().with_name(output.name + ".checkpoint")
    checkpoint = Checkpoint(path, run_id, trained, optimizer, accelerator)
    done = checkpoint.restore()

    def own_share(groups: list[Group]) -> tuple[tuple[np.ndarray, ...], int]:
        share, weight = share_of(groups, accelerator.process_index, accelerator.num_processes)
        return collate.arrays(share), weight

    with Progress(console=Console(stderr=True, quiet=not is_main)) as progress:
        if done:
            progress.console.out(f"resuming after step {done}", highlight=False)
        bar = progress.add_task("Training", total=len(batches), completed=done)
        for step, (arrays, weight) in enumerate(ahead(own_share, batches[done:], device), done + 1):
            fraction = (step - 0.5) / len(batches)
            for group, peak in zip(optimizer.param_groups, peak_rates, strict=True):
                group["lr"] = peak * rate_factor(recipe, fraction)
            loss = objective(Batch.of(arrays).to(device), pair_weight(fraction) * recipe.pairwise)
            accelerator.backward(weight * loss / recipe.batch_tokens)
            accelerator.unscale_gradients()
            torch.nn.utils.clip_grad_norm_(trained.parameters(), 2.0, foreach=True)
            optimizer.step()
            optimizer.zero_grad()
            progress.advance(bar)
            if is_main and step % recipe.checkpoint_every == 0:
                checkpoint.save(step)
            if step % recipe.evaluate_every == 0 or step == len(batches):
                for name, dev_batches in dev.items():
                    with accelerator.autocast(), torch.compiler.set_stance("force_eager"):
                        scores = dev_scores(network, [batch.to(device) for batch in dev_batches])
                    progress.console.out(f"step {step}/{len(batches)} {name}: {scores}", highlight=False)

    if is_main:
        subwords = sum(collate.length(pair) for groups in batches for group in groups for pair in group)
        model.manifest.training.append(_record(recipe) | {"steps": len(batches), "subwords": subwords})
        # The screen has not learned what this run taught, and would clear those errors.
        model.manifest.screen = ""
        model.save(output)
        checkpoint.remove()


def _new_model(recipe: Recipe, corpora: list[list[list[Pair]]], master: Model | None) -> Model:
    if master:
        words, tags = master.vocabulary, master.tags
    else:
        some = _pairs(Random(0).sample(corpus, min(len(corpus), _VOCABULARY_SAMPLE)) for corpus in corpora)
        words = choose_vocabulary(some, recipe.vocabulary)
        tags = sorted({tag.type for pair in some for tag in pair.tags})
    if recipe.paper_network:
        return from_scratch(recipe.paper_network, recipe.encoder, _pairs(corpora), words)
    return from_pretrained(recipe.encoder, words, recipe.layers, tags)


def _pairs(corpora: Iterable[list[list[Pair]]]) -> list[Pair]:
    return [pair for clusters in corpora for cluster in clusters for pair in cluster]


def _digest(settings: object, batches: list[list[Group]]) -> str:
    digest = hashlib.sha256(repr(settings).encode())
    for groups in batches:
        digest.update(repr(groups).encode())
    return digest.hexdigest()


def rate_factor(recipe: Recipe, fraction: float) -> float:
    """Up from zero, level, then down to zero."""
    tiny = float(np.finfo(float).eps)
    return min(1.0, fraction / (recipe.warmup + tiny), (1 - fraction) / (recipe.decay + tiny))


def _optimizer(network: Network, imitation: Imitation | None, recipe: Recipe) -> torch.optim.Optimizer:
    fresh = [*network.tagger.parameters(), *network.pair.parameters(), *network.parameters(recurse=False)]
    fresh += network.part_of_speech.parameters() if network.part_of_speech else ()
    embeddings = network.encoder.embeddings
    if isinstance(embeddings, WholeWords):
        fresh += embeddings.spelling.parameters()
    elif recipe.frozen_embeddings:
        # Frozen embeddings keep rare words where pretraining put them.
        embeddings.requires_grad_(False)
    # Frozen layers skip the backward pass.
    network.encoder.encoder.layer[: recipe.frozen_layers].requires_grad_(False)
    rates = [
        ([p for p in network.encoder.parameters() if p not in set(fresh)], recipe.encoder_rate),
        ([*network.replacement.parameters(), *network.insertion.parameters()], recipe.word_head_rate),
        ([*fresh, *(imitation.parameters() if imitation else ())], recipe.tagger_rate),
    ]
    groups = [
        {"params": [p for p in parameters if p.requires_grad], "lr": rate} for parameters, rate in rates
    ]
    return torch.optim.AdamW(groups, betas=(0.9, 0.98), weight_decay=0.01, fused=True)


def _dev_batches(corpus: str, collate: Collator, longest: int) -> list[Batch]:
    pairs = read_pairs(corpus)
    chosen = Random(0).sample(pairs, min(len(pairs), _DEV_SENTENCES))
    batches = make_batches([(pair,) for pair in chosen], collate.length, 3000, Random(0), longest)
    return [collate(groups) for groups in batches]


def _record(recipe: Recipe) -> dict[str, object]:
    data = [asdict(source) | {"corpus": short_name(source.corpus)} for source in recipe.data]
    return asdict(recipe) | {
        "data": data,
        "dev": [short_name(name) for name in recipe.dev],
        "encoder": short_name(recipe.encoder),
        "teacher": recipe.teacher and short_name(recipe.teacher),
    }
