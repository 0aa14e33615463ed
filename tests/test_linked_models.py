"""Model caches hold folders of symbolic links."""

import os
import shutil

from gec_cli import Checker
from gec_cli.detector.attention import read_attention
from gec_cli.detector.folder import ModelFolder, locate_model
from gec_cli.text.tokens import tokenize


def test_a_folder_of_links_checks_and_explains(model, tmp_path):
    links = shutil.copytree(locate_model(model).resolve(), tmp_path / "links", copy_function=os.symlink)
    assert Checker(links).correct("She go to school every day.") == "She goes to school every day."
    assert read_attention(ModelFolder(links), tokenize("She go home.")).error.argmax() == 1
