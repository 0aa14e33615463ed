import pytest
from confusion_samples import gec, pairs, sentences


@pytest.fixture(scope="session")
def corpus(tmp_path_factory):
    folder = tmp_path_factory.mktemp("corpus")
    (folder / "native.txt").write_text("\n".join(sentences() * 3))
    (folder / "learners.tsv").write_text("".join(f"{source}\t{target}\n" for source, target in pairs()))
    return folder


@pytest.fixture(scope="session")
def trained(corpus):
    """The `classifiers` folder of a model that knows the sample language."""
    result = gec(
        *("train-classifier", corpus / "learners.tsv", "--native", corpus / "native.txt"),
        *("--slots", "all", "-o", corpus / "model"),
    )
    assert result.exit_code == 0, result.output
    return corpus / "model" / "classifiers"
