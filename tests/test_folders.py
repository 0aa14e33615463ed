"""Writing the folders that hold models and classifiers."""

import pytest

from gec_cli.confusion import folder as classifiers
from gec_cli.detector.folder import Manifest, ModelFolder, check_destination, writing_model
from gec_cli.errors import GecError


def write_model(path, *weights):
    with writing_model(path, Manifest({}, {}, [])) as draft:
        for name in ("tokenizer.json", "vocabulary.txt", *weights):
            (draft / name).write_text(name)


def names(folder):
    return sorted(entry.name for entry in folder.iterdir())


def test_a_new_model_replaces_the_old_weights_and_nothing_else(tmp_path):
    write_model(tmp_path / "m", "network.onnx", "weights-1.bin")
    (tmp_path / "m" / "README.md").write_text("mine")
    write_model(tmp_path / "m", "network.safetensors")
    files = ["network.safetensors", "tokenizer.json", "vocabulary.txt"]
    assert list(ModelFolder(tmp_path / "m").manifest.checksums) == files
    assert names(tmp_path / "m") == ["README.md", "manifest.json", *files]
    assert names(tmp_path) == ["m"]


def test_a_failed_write_leaves_the_old_model(tmp_path):
    write_model(tmp_path / "m", "network.onnx")
    with pytest.raises(FileNotFoundError):
        write_model(tmp_path / "m", "network.safetensors", "no/such/folder")
    assert ModelFolder(tmp_path / "m").is_exported
    assert names(tmp_path) == ["m"]


def test_a_linked_file_is_replaced_and_its_target_is_not(tmp_path):
    write_model(tmp_path / "m")
    (tmp_path / "cached").write_text("shared")
    (tmp_path / "m" / "network.onnx").symlink_to(tmp_path / "cached")
    write_model(tmp_path / "m", "network.onnx")
    assert (tmp_path / "cached").read_text() == "shared"
    assert (tmp_path / "m" / "network.onnx").read_text() == "network.onnx"


@pytest.mark.parametrize("check", [check_destination, classifiers.check_destination])
@pytest.mark.parametrize(
    ("path", "cause"),
    [
        (".", "exists and is not a"),
        ("notes.txt", "exists and is not a"),
        ("notes.txt/m", "cannot be written"),
    ],
)
def test_other_things_are_not_overwritten(tmp_path, check, path, cause):
    (tmp_path / "notes.txt").write_text("mine")
    with pytest.raises(GecError, match=cause):
        check(tmp_path / path)


def test_classifiers_do_not_overwrite_a_model(tmp_path):
    write_model(tmp_path / "m")
    with pytest.raises(GecError, match="is not a folder of classifiers"):
        classifiers.check_destination(tmp_path / "m")
