"""Low-rank training on integer weights."""

import re

import pytest
import torch
from tiny_networks import PAIRS, gec, weights, write_encoder

from gec_cli.training.detector.adapters import Adapted
from gec_cli.training.detector.checkpoints import Checkpoint


def relative_error(measured, exact):
    return float((measured - exact).detach().norm() / exact.detach().norm())


@pytest.mark.parametrize("seed", range(3))
def test_outputs_and_gradients_are_close_to_the_exact_ones(seed):
    torch.manual_seed(seed)
    linear, inputs = torch.nn.Linear(48, 32), torch.randn(5, 10, 48, requires_grad=True)
    layer = Adapted(linear, inputs.detach().flatten(0, 1), 4)
    torch.nn.init.normal_(layer.up)
    # Gradients are of very different sizes, and padding has none.
    gradient = torch.randn(5, 10, 32) * torch.logspace(-3, 1, 5)[:, None, None]
    gradient[:, -1] = 0
    outputs = layer(inputs), linear(inputs) + (inputs - layer.centre) @ layer.down @ layer.up
    measured, exact = (torch.autograd.grad(one, [inputs, layer.down, layer.up], gradient) for one in outputs)
    assert relative_error(*outputs) < 0.02
    assert max(map(relative_error, measured, exact)) < 0.02
    assert relative_error(measured[0][0], exact[0][0]) < 0.02


def test_what_is_learned_is_of_low_rank_and_ends_in_the_weights(tmp_path):
    common = f"encoder = '{write_encoder(tmp_path / 'encoder')}'\nvocabulary = 300\nbatch_tokens = 600\n"
    recipes = {
        "start": "subwords = 1\nencoder_rate = 0",
        "adapted": "adapter_rank = 4\nepochs = 60\nencoder_rate = 1e-2\ntagger_rate = 1e-2",
        "scored": "subwords = 1\nencoder_rate = 0\ntagger_rate = 0",
    }
    init, scores = [], []
    for name, settings in recipes.items():
        recipe = tmp_path / f"{name}.toml"
        recipe.write_text(common + settings)
        log = gec("train-detector", PAIRS, "--dev", PAIRS, "--recipe", recipe, *init, "-o", tmp_path / name)
        scores.append(float(re.findall(r"detection F0.5 ([\d.]+)", log.stderr)[-1]))
        init = ["--init", tmp_path / name]
    assert scores[1] > scores[0] + 20
    assert scores[2] == pytest.approx(scores[1], abs=5)
    name = "encoder.encoder.layer.0.output.dense.weight"
    change = weights(tmp_path / "adapted")[name] - weights(tmp_path / "start")[name]
    assert torch.linalg.matrix_rank(change, atol=1e-4) == 4


def test_a_stopped_run_resumes_to_the_same_weights(tmp_path, monkeypatch):
    recipe = tmp_path / "recipe.toml"
    settings = f"encoder = '{write_encoder(tmp_path / 'encoder')}'\nvocabulary = 50\nbatch_tokens = 300\n"
    recipe.write_text(settings)
    gec("train-detector", PAIRS, "--recipe", recipe, "-o", tmp_path / "start")
    recipe.write_text(settings + "adapter_rank = 2\ncheckpoint_every = 4")
    command = ["train-detector", PAIRS, "--recipe", recipe, "--init", tmp_path / "start", "-o"]
    with monkeypatch.context() as patch:
        patch.setattr(Checkpoint, "remove", lambda _: None)
        gec(*command, tmp_path / "m")
    (tmp_path / "m").rename(tmp_path / "whole")
    assert "resuming after step 4" in gec(*command, tmp_path / "m").stderr
    torch.testing.assert_close(weights(tmp_path / "m"), weights(tmp_path / "whole"), rtol=0, atol=0)


@pytest.mark.parametrize(
    ("settings", "options", "cause"),
    [
        ("", ["--init", "fast", "--device", "cuda"], "CPU only"),
        ("", [], "needs --init"),
        ("feed_forward = 8", ["--init", "fast"], "no 'feed_forward'"),
    ],
)
def test_what_the_method_does_not_suit_is_refused(settings, options, cause, tmp_path):
    (tmp_path / "recipe.toml").write_text(f"adapter_rank = 2\n{settings}")
    arguments = ["--recipe", tmp_path / "recipe.toml", *options, "-o", tmp_path / "model"]
    assert cause in gec("train-detector", PAIRS, *arguments, status=2).stderr
