import os
import signal
import subprocess
import sys
import textwrap
import time

import pytest

import wordle_lab as wl


def python(code, **options):
    command = [sys.executable, "-c", textwrap.dedent(code)]
    return subprocess.run(command, capture_output=True, text=True, check=True, **options)


def test_importing_loads_no_heavy_library():
    loaded = python("import sys, wordle_lab; print(*sys.modules)").stdout.split()
    assert "numba" in loaded
    assert not {"matplotlib", "seaborn", "IPython", "ipywidgets", "nltk", "wordfreq"} & set(loaded)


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


def test_editing_a_callee_in_another_file_recompiles_its_caller(tmp_path):
    kernel = "from wordle_lab.runtime import kernel\n{}\n@kernel\ndef {}():\n    return {}\n"
    (tmp_path / "caller.py").write_text(
        kernel.format("from callee import inner", "outer", "inner()")
    )
    for value in ("1", "22"):
        (tmp_path / "callee.py").write_text(kernel.format("", "inner", value))
        assert python("import caller; print(caller.outer())", cwd=tmp_path).stdout == f"{value}\n"


@pytest.mark.skipif(sys.platform == "win32", reason="Windows cannot send Ctrl-C to one process")
@pytest.mark.parametrize(
    "call",
    ["optimal_strategy(game, 'qajaq')", "compare_openers(game, ['qajaq', 'xylyl'], 'optimal')"],
)
def test_ctrl_c_stops_a_search_that_would_run_for_hours(call):
    code = f"""
        import signal, wordle_lab as wl
        signal.signal(signal.SIGINT, signal.default_int_handler)
        game = wl.wordle_game()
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
        wl.rank_guesses(wl.wordle_game(["aa"]))
