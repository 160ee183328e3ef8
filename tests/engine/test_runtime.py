import importlib.util
import os
import shutil
import signal
import subprocess
import sys
import textwrap
import time
from pathlib import Path

import numba
import numpy as np
import pytest

import wordle_lab as wl
from wordle_lab.engine import runtime, tally
from wordle_lab.engine.entries import address_of, call_at
from wordle_lab.engine.record import Record


def python(code, **options):
    command = [sys.executable, "-c", textwrap.dedent(code)]
    return subprocess.run(command, capture_output=True, text=True, check=True, **options)


def test_a_second_process_uses_the_cached_kernels():
    code = """
        import wordle_lab as wl
        game = wl.wordle_game(mode="hard")
        print(wl.optimal_strategy(game, "salet").total, wl.greedy_strategy(game, "salet").total)
    """
    python(code)
    second = python(code, env={**os.environ, "WORDLE_LAB_QUIET": "0"})
    assert second.stdout.split() == ["8122", "8154"]
    assert "Compiling" not in second.stderr


@pytest.mark.parametrize(
    ("file", "old", "new"),
    [("engine/search/memo.py", "2**42", "2**41"), ("players.py", "GAME = 500", "GAME = 400")],
)
def test_editing_a_callee_or_a_constant_renames_every_kernel(tmp_path, file, old, new):
    """numba files a compiled kernel under its name."""
    skipped = shutil.ignore_patterns("__pycache__")
    shutil.copytree(Path(wl.__file__).parent, tmp_path / "wordle_lab", ignore=skipped)
    code = "from wordle_lab.engine.tally import to_masses; print(to_masses.__qualname__)"
    before, edited = python(code, cwd=tmp_path).stdout, tmp_path / "wordle_lab" / file
    assert before.strip() == tally.to_masses.__qualname__
    edited.write_text(edited.read_text().replace(old, new) + "\n")
    assert python(code, cwd=tmp_path).stdout != before


@pytest.fixture
def import_afresh(tmp_path, monkeypatch):
    """Gives a kernel as a new process would have it."""
    source = tmp_path / "scaling.py"
    source.write_text(
        "from wordle_lab.engine.runtime import kernel\n@kernel\ndef scale(x):\n    return 2 * x\n"
    )

    def load():
        spec = importlib.util.spec_from_file_location("scaling", source)
        module = importlib.util.module_from_spec(spec)
        spec.loader.exec_module(module)
        monkeypatch.setitem(sys.modules, "scaling", module)
        return module.scale

    return load


@pytest.mark.parametrize("suffix", ["nbi", "nbc"])
def test_a_truncated_cache_file_is_compiled_again(import_afresh, suffix):
    (first := import_afresh())(21)
    (cached,) = Path(first.stats.cache_path).glob(f"scaling.*.{suffix}")
    cached.write_bytes(cached.read_bytes()[:100])
    for hit in (False, True):
        assert ((scale := import_afresh())(21), bool(scale.stats.cache_hits)) == (42, hit)


def test_an_index_that_points_to_another_signatures_code_is_not_believed(import_afresh):
    (first := import_afresh())(21)
    (data,) = Path(first.stats.cache_path).glob("scaling.*.nbc")
    for_integers = data.read_bytes()
    next(data.parent.glob("scaling.*.nbi")).unlink()
    import_afresh()(0.25)
    data.write_bytes(for_integers)  # as if that process had died after writing its index
    assert import_afresh()(0.25) == 0.5


def test_a_kernel_can_be_defined_in_a_cell():
    cell = {"kernel": runtime.kernel, "__name__": "__main__"}
    for value in (1, 2):
        exec(compile(f"@kernel\ndef f():\n    return {value}", "/ipykernel_1/2.py", "exec"), cell)
        assert cell["f"]() == value


def test_without_numbas_compiler_a_kernel_says_so():
    code = """
        import wordle_lab as wl
        game = wl.wordle_game(["aa", "ab"])
        for use in (wl.rank_guesses, wl.greedy_strategy, wl.optimal_strategy):
            try:
                use(game)
            except wl.LabError as error:
                print(error)
    """
    said = python(code, env={**os.environ, "NUMBA_DISABLE_JIT": "1"}).stdout
    assert said.count("unset NUMBA_DISABLE_JIT") == 3


class Numbers(Record):
    def __init__(self):
        self.values = np.arange(3)

    def tail(self, start):
        return self.values[start:]


@runtime.kernel
def sum_from(numbers: Numbers, start: int) -> int:
    return numbers.tail(start).sum()


def test_a_call_by_address_takes_any_kind_of_integer():
    numbers, call = Numbers(), numba.njit(lambda at, first, second: call_at(at, first, second))
    address = address_of(sum_from, numbers, 0)
    assert call(address, numbers, 2) == call(address, numbers, np.uint8(2)) == 2


def test_the_deepest_game_fits_the_stack_whatever_the_default():
    code = """
        import threading, wordle_lab as wl
        from concurrent.futures import ThreadPoolExecutor
        game = wl.custom_game(range(499), lambda guess, answer: 0)
        wl.optimal_strategy(wl.wordle_game(["aa"]))
        threading.stack_size(2**17)
        print(wl.greedy_strategy(game).total, wl.optimal_strategy(game).total)
        with ThreadPoolExecutor(1) as pool:
            print(*wl.compare_openers(game, ["0"], "optimal", executor=pool).total)
    """
    assert python(code).stdout.split() == [str(499 * 500 // 2)] * 3


@pytest.mark.skipif(sys.platform == "win32", reason="Windows cannot send Ctrl-C to one process")
@pytest.mark.parametrize(
    "call",
    ["optimal_strategy(huge, 'qajaq')", "compare_openers(huge, ['qajaq', 'xylyl'], 'optimal')"],
)
def test_ctrl_c_stops_a_search_that_would_run_for_hours(call):
    code = f"""
        import signal, wordle_lab as wl
        signal.signal(signal.SIGINT, signal.default_int_handler)
        game, huge = wl.wordle_game(), wl.wordle_game("original-guesses", max_guesses=None)
        wl.can_win(huge, 1, "salet")
        print(wl.optimal_strategy(game, "salet").total, flush=True)
        try:
            wl.{call}
        except KeyboardInterrupt:
            print(wl.optimal_strategy(game, "reast").total)
    """
    command = [sys.executable, "-c", textwrap.dedent(code)]
    with subprocess.Popen(command, stdout=subprocess.PIPE, text=True) as process:
        try:
            assert process.stdout.readline() == "7920\n"
            time.sleep(1)
            process.send_signal(signal.SIGINT)
            assert process.communicate(timeout=120)[0] == "7923\n"
        finally:
            process.kill()


def test_a_bad_setting_is_named(monkeypatch):
    monkeypatch.setenv("WORDLE_LAB_THREADS", "many")
    with pytest.raises(wl.LabError, match="WORDLE_LAB_THREADS"):
        wl.can_win(wl.wordle_game(["aa"]))
