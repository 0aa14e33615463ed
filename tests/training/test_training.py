"""Training end to end: a small encoder for the mechanics, and the shipped model for the walk in the docs."""

import json
import os
import re
import shutil
import subprocess
import sys
import time
from pathlib import Path

import numpy as np
import pytest
import torch
from click.testing import CliRunner
from safetensors.torch import load_file
from transformers import PreTrainedTokenizerFast, RobertaConfig, RobertaForMaskedLM

from gec_cli import Checker
from gec_cli.detector.detector import Detector
from gec_cli.detector.folder import ModelFolder
from gec_cli.detector.torch_backend import TorchBackend
from gec_cli.detector.weights import exported_tensors, load_network
from gec_cli.frontends.commands.main import main
from gec_cli.text.tokens import tokenize

ROOT = Path(__file__).parents[2]
PAIRS = ROOT / "examples" / "pairs" / "train.tsv"


def gec(*arguments):
    result = CliRunner().invoke(main, list(map(str, arguments)), catch_exceptions=False)
    assert result.exit_code == 0, result.output
    return result


@pytest.fixture(scope="module")
def recipe(model, tmp_path_factory):
    folder = tmp_path_factory.mktemp("encoder")
    torch.manual_seed(0)
    config = RobertaConfig(hidden_size=32, num_hidden_layers=1, num_attention_heads=2, intermediate_size=64)
    RobertaForMaskedLM(config).save_pretrained(folder)
    PreTrainedTokenizerFast(
        tokenizer_file=str(ModelFolder(model).path / "tokenizer.json"),
        cls_token="<s>",
        sep_token="</s>",
        pad_token="<pad>",
        mask_token="<mask>",
    ).save_pretrained(folder)
    path = folder / "recipe.toml"
    path.write_text(
        f"encoder = '{folder}'\nvocabulary = 300\nepochs = 40\nbatch_tokens = 300\nencoder_rate = 1e-2\n"
        f"tagger_rate = 1e-2\ncheckpoint_every = 10\ndata = [{{ corpus = '{PAIRS}' }}]\ndev = ['{PAIRS}']\n"
    )
    return path


@pytest.fixture(scope="module")
def trained(recipe):
    output = recipe.parent / "trained"
    return output, gec("train-detector", "--recipe", recipe, "-o", output).stderr


def test_training_learns_and_reports(trained):
    output, log = trained
    assert float(re.findall(r"detection F0.5 ([\d.]+)", log)[-1]) > 80
    assert str(output.parent) not in (output / "manifest.json").read_text()
    assert not output.with_suffix(".checkpoint").exists()


def test_a_killed_run_resumes_to_the_same_weights(recipe, trained, tmp_path):
    command = [
        Path(sys.executable).with_name("gec"),
        "train-detector",
        "--recipe",
        recipe,
        "-o",
        tmp_path / "m",
    ]
    threads = {"OMP_NUM_THREADS": str(torch.get_num_threads())}
    with subprocess.Popen(command, env=os.environ | threads, stderr=subprocess.DEVNULL) as process:
        while not (tmp_path / "m.checkpoint").exists():
            assert process.poll() is None
            time.sleep(0.01)
        process.kill()
    assert not (tmp_path / "m").exists()
    refused = CliRunner().invoke(main, [*map(str, command[1:]), "--seed", "9"])
    assert refused.exit_code == 2 and "other data or settings" in refused.stderr
    gec(*command[1:])
    resumed, whole = (load_file(folder / "network.safetensors") for folder in (tmp_path / "m", trained[0]))
    assert all(torch.equal(resumed[name], whole[name]) for name in whole)


def test_pairwise_training_moves_the_pair_head(recipe, trained, tmp_path):
    cluster = {"correct": "He goes home.", "wrong": [{"text": "He go home.", "edits": []}]}
    (tmp_path / "clusters.jsonl").write_text(json.dumps(cluster) + "\n")
    (tmp_path / "recipe.toml").write_text("pairwise = true\ndata = [{ corpus = 'clusters.jsonl' }]\n")
    gec(
        "train-detector",
        "--recipe",
        tmp_path / "recipe.toml",
        "--data",
        tmp_path,
        "--init",
        trained[0],
        "-o",
        tmp_path / "m",
    )
    before, after = (
        load_file(folder / "network.safetensors")["pair.bias"] for folder in (trained[0], tmp_path / "m")
    )
    assert (before - after).abs().min() > 1e-4


def test_an_export_answers_like_its_source(trained, tmp_path):
    gec("export", trained[0], "-o", tmp_path / "int8")
    sentences = [tokenize(line.split("\t")[0]) for line in PAIRS.read_text("utf-8").splitlines()]
    exact, rounded = (
        np.concatenate([prediction.error for prediction in Detector(ModelFolder(folder)).predict(sentences)])
        for folder in (trained[0], tmp_path / "int8")
    )
    assert exact.max() > 0.9
    assert np.abs(exact - rounded).mean() < 0.005


def test_an_export_can_average_two_models(recipe, trained, model, tmp_path):
    gec("train-detector", "--recipe", recipe, "--epochs", 2, "--init", trained[0], "-o", tmp_path / "more")
    gec("export", trained[0], "--average-with", tmp_path / "more", "-o", tmp_path / "mean")
    first, second, mean = (
        load_network(ModelFolder(folder)).tagger.weight.detach()
        for folder in (trained[0], tmp_path / "more", tmp_path / "mean")
    )
    assert not torch.allclose(first, second) and torch.allclose(mean, (first + second) / 2, atol=1e-6)
    refused = CliRunner().invoke(
        main, ["export", model, "--average-with", "fast", "-o", str(tmp_path / "no")]
    )
    assert refused.exit_code == 2 and "cannot be averaged" in refused.stderr


def test_an_export_keeps_the_rounding_of_frozen_layers(trained, tmp_path):
    first, second = tmp_path / "first", tmp_path / "second"
    gec("export", trained[0], "-o", first)
    (tmp_path / "frozen.toml").write_text("frozen_layers = 1")
    gec("train-detector", PAIRS, "--recipe", tmp_path / "frozen.toml", "--init", first, "-o", tmp_path / "m")
    gec("export", tmp_path / "m", "--rounded-as", first, "--calibration", PAIRS, "-o", second)
    before, after = (exported_tensors(ModelFolder(folder)) for folder in (first, second))
    changed = {name for name in before if ".weight" in name and not np.array_equal(before[name], after[name])}
    assert "replacement.3.weight" in changed
    assert not any(name.startswith("encoder.") for name in changed)


def test_the_pair_head_of_an_export_agrees_with_its_error_head():
    network, states = load_network(ModelFolder("fast")), torch.randn(2, 384)
    first, second = network.tag(states).error.sigmoid()
    classes = network.pair(states.flatten()).softmax(dim=0)
    expected = torch.outer(torch.stack([1 - first, first]), torch.stack([1 - second, second])).flatten()
    assert torch.allclose(classes, expected, atol=1e-5)


def test_the_shipped_model_comes_back_into_pytorch(model):
    detector, sentences = Detector(ModelFolder(model)), [tokenize("She have two dog and they likes to runs.")]
    (rounded,) = detector.predict(sentences)
    detector.backend = TorchBackend(ModelFolder(model), "cpu")
    assert detector.predict(sentences)[0].error == pytest.approx(rounded.error, abs=0.08)


def test_only_a_model_folder_is_overwritten(trained, tmp_path):
    (tmp_path / "notes.txt").write_text("mine")
    result = CliRunner().invoke(main, ["export", str(trained[0]), "-o", str(tmp_path)])
    assert result.exit_code == 2 and "not a model folder" in result.stderr
    assert [path.name for path in tmp_path.iterdir()] == ["notes.txt"]


@pytest.mark.skipif(torch.cuda.is_available(), reason="there is a GPU")
def test_a_missing_gpu_is_named(model):
    result = CliRunner().invoke(main, ["correct", "--model", model, "--device", "cuda"], input="")
    assert result.exit_code == 2 and "no CUDA device" in result.stderr


def test_the_walk_in_the_docs(tmp_path):
    """From the fast model, since training and rounding the default one takes minutes."""
    walk = re.search(
        r"```sh\n(gec train-detector examples.*?)```",
        (ROOT / "docs" / "training.md").read_text("utf-8"),
        re.S,
    )[1]
    shutil.copytree(ROOT / "examples", tmp_path / "examples")
    result = subprocess.run(
        ["bash", "-euo", "pipefail", "-c", walk.replace("--init default", "--init fast")],
        cwd=tmp_path,
        env=os.environ | {"PATH": f"{Path(sys.executable).parent}{os.pathsep}{os.environ['PATH']}"},
        capture_output=True,
        text=True,
    )
    assert result.returncode == 0, result.stderr
    assert float(re.search(r"GLEU\D+([\d.]+)", result.stdout)[1]) > 70
    assert (
        Checker(tmp_path / "my-model").correct("The valves was open.", unsafe_fixes=True)
        == "The valves were open."
    )
