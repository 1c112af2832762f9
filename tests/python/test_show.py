import json
import subprocess
import sys
import threading
from pathlib import Path

import numpy as np
import pandas as pd
import pytest

import fftexplorer as fx
from fftexplorer import _show


@pytest.fixture(autouse=True)
def shown(monkeypatch, tmp_path, programs):
    for name in ("XDG_DATA_HOME", "XDG_CONFIG_HOME"):
        monkeypatch.setenv(name, str(tmp_path))
    monkeypatch.setenv("QT_QPA_PLATFORM", "offscreen")
    monkeypatch.setenv("FFT_EXPLORER_PROGRAM", str(programs / "fft-explorer"))
    return tmp_path / "fft-explorer/fft-explorer/shown"


@pytest.fixture
def stand_in(monkeypatch, tmp_path):
    def install(statements):
        program = tmp_path / "window"
        program.write_text(f"#!{sys.executable}\nimport signal, sys\n{statements}\n")
        program.chmod(0o700)
        monkeypatch.setenv("FFT_EXPLORER_PROGRAM", str(program))

    return install


def close(window):
    window.kill()
    window.wait()


def test_the_program_reads_the_array_with_its_settings(programs):
    tone = 3 * np.cos(2 * np.pi * 125 * np.arange(4000) / 1000)
    window = fx.show(tone[::2], name="../run 1", rate=np.float32(500), value_unit="V", window="hann", unshift=True)
    try:
        assert window.poll() is None
    finally:
        close(window)
    assert Path(window.args[1]).name == "-run 1.npy"
    peak = strongest_peak(programs, window)
    assert peak["frequency"] == pytest.approx(125)
    assert peak["value"] == pytest.approx(3)


def strongest_peak(programs, window):
    command = [programs / "fft-explorer", "spectrum", *window.args[1:], "--json"]
    return json.loads(subprocess.run(command, capture_output=True, check=True).stdout)["peaks"][0]


@pytest.mark.parametrize("index", ["seconds", "dates", "rows"])
def test_a_table_keeps_its_times_and_names(programs, stand_in, index):
    stand_in("")
    seconds = np.arange(400) / 100
    times = {"seconds": seconds, "dates": pd.date_range("2020-01-01", periods=400, freq="10ms"), "rows": None}[index]
    table = pd.DataFrame(
        {"left": np.sin(2 * np.pi * 5 * seconds), "right": 2 * np.sin(2 * np.pi * 20 * seconds)}, times
    )
    for shown in (table, table["right"].rename(None)):
        peak = strongest_peak(programs, fx.show(shown))
        assert (peak["frequency"], peak["value"]) == pytest.approx((0.2 if times is None else 20, 2), rel=1e-3)
    assert strongest_peak(programs, fx.show(table, channel="left"))["value"] == pytest.approx(1, rel=1e-3)


def test_colours_are_no_third_dimension(programs, stand_in):
    stand_in("")
    stripes = np.broadcast_to(100 + 50 * np.cos(2 * np.pi * np.arange(32)[:, None] / 8), (24, 32, 3))
    peak = strongest_peak(programs, fx.show(stripes))
    assert (peak["period"], peak["value"], peak["angle"]) == pytest.approx((8, 50, 0), abs=0.01)


def test_masked_values_become_gaps(stand_in):
    stand_in("")
    window = fx.show(np.ma.masked_equal([1, -9999, 3], -9999))
    np.testing.assert_array_equal(np.load(window.args[1]), [1, np.nan, 3])


def test_old_arrays_are_cleared_unless_a_window_or_a_saved_file_needs_them(stand_in, shown, monkeypatch):
    monkeypatch.setattr(_show, "MOST_KEPT_BYTES", 20_000)
    stand_in("signal.pause()")
    still_open = fx.show(np.zeros(1000), name="open")
    try:
        for name in ("saved", "first", "second", "third"):
            close(window := fx.show(np.zeros(1000), name=name))
            if name == "saved":
                Path(window.args[1]).with_suffix(".fftx").touch()
    finally:
        close(still_open)
    assert {path.stem for path in shown.glob("*/*.npy")} == {"open", "saved", "second", "third"}


def test_a_window_that_fails_is_reported(stand_in):
    stand_in("sys.exit('no plug-in')")

    def show_and_wait():
        fx.show([1, 2])
        for thread in threading.enumerate():
            if thread.name == "fftexplorer window":
                thread.join()

    with pytest.warns(RuntimeWarning, match="status 1: no plug-in"):
        show_and_wait()


def test_mistakes_are_named_and_leave_no_file(shown, monkeypatch, tmp_path):
    with pytest.raises(TypeError, match="Did you mean 'colour_map'"):
        fx.show([1, 2], color_map="gray")
    with pytest.raises(ValueError, match="hann"):
        fx.show([1, 2], window="han")
    with pytest.raises(ValueError, match="shape"):
        fx.show([])
    with pytest.raises(TypeError, match="numbers"):
        fx.show(["a"])
    for name in ("DISPLAY", "WAYLAND_DISPLAY", "QT_QPA_PLATFORM"):
        monkeypatch.delenv(name, raising=False)
    with pytest.raises(fx.Error, match="no display"):
        fx.show([1, 2])
    monkeypatch.delenv("FFT_EXPLORER_PROGRAM")
    monkeypatch.setenv("PATH", str(tmp_path))
    with pytest.raises(FileNotFoundError, match="cmake --install"):
        fx.show([1, 2])
    assert not shown.exists()
