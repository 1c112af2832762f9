import re
from pathlib import Path


def test_the_manuals_examples_run(run_python, programs, tmp_path):
    page = (Path(__file__).parents[2] / "docs/python.md").read_text()
    examples = "".join(re.findall(r"```python\n(.*?)```", page, re.DOTALL))
    printed = run_python(
        examples + "window.kill()\nprint(spectra.dtype, spectra.shape, blurred.shape)",
        FFT_EXPLORER_PROGRAM=programs / "fft-explorer",
        QT_QPA_PLATFORM="offscreen",
        XDG_DATA_HOME=tmp_path,
        XDG_CONFIG_HOME=tmp_path,
    ).splitlines()
    assert printed[0] == "vkfft"
    assert 0 < float(printed[1].split()[1]) < 1e-6
    assert printed[2] == "complex64 (4, 48, 33) (52, 68)"
