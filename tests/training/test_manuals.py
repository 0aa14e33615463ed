"""The sampler of HTML manuals."""

from click.testing import CliRunner

from gec_cli.training.manuals import main


def test_it_prints_each_whole_sentence_once(tmp_path):
    sentence = "<p>Call <code>run()</code> when the file is ready.</p>"
    (tmp_path / "guide.html").write_text(f"<h1>How to start the server</h1>{sentence * 2}")
    (tmp_path / "changelog.html").write_text("<p>This is a line that nobody edits.</p>")
    result = CliRunner().invoke(main, ["100", str(tmp_path)])
    assert result.stdout == "Call \ufffc when the file is ready.\n"


def test_a_missing_folder_is_named(tmp_path):
    result = CliRunner().invoke(main, ["100", str(tmp_path / "gone")])
    assert result.exit_code == 2 and "gone" in result.stderr
