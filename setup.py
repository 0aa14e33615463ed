"""Puts the top-level `models/` and `lexicons/` folders inside the installed package."""

from setuptools import find_packages, setup

DATA_PACKAGES = {"gec_cli.models": "models", "gec_cli.lexicons": "lexicons"}

setup(
    packages=[*find_packages(include=["gec_cli*"]), *DATA_PACKAGES],
    package_dir={"gec_cli": "gec_cli", **DATA_PACKAGES},
    package_data={
        "gec_cli": ["py.typed", "correction/kinds/*.toml", "frontends/servers/http/page/*"],
        "gec_cli.models": ["default/*", "default/classifiers/*", "fast/*", "fast/classifiers/*"],
        "gec_cli.lexicons": ["*", "sets/*"],
    },
    include_package_data=False,
)
