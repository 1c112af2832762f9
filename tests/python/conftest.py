import os
import subprocess
import sys
import textwrap
from pathlib import Path

import pytest

import fftexplorer

BUILD = Path(__file__).parents[2] / "build/release"
os.environ.setdefault("FFT_EXPLORER_CACHE", str(BUILD / "test-cache"))


@pytest.fixture(autouse=True)
def _empty_cache():
    fftexplorer.clear_cache()


@pytest.fixture
def programs():
    return BUILD / "bin"


@pytest.fixture
def run_python(tmp_path):
    """Runs statements in a new process, with np and fx imported, and returns what they print."""

    def run(statements, **variables):
        script = tmp_path / "script.py"
        script.write_text("import numpy as np\nimport fftexplorer as fx\n" + textwrap.dedent(statements))
        environment = os.environ | {name: str(value) for name, value in variables.items()}
        done = subprocess.run([sys.executable, script], env=environment, capture_output=True, text=True, timeout=300)
        assert done.returncode == 0, done.stderr
        return done.stdout.strip()

    return run
