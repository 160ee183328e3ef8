import os
import subprocess
import sys
import sysconfig
import tomllib
import venv
from pathlib import Path

import pytest
from packaging.requirements import Requirement

ROOT = Path(__file__).parents[2]


@pytest.mark.parametrize("python", ["3.11", "3.13"])
@pytest.mark.parametrize("system", ["linux x86_64", "darwin arm64", "darwin x86_64", "win32 AMD64"])
def test_each_system_has_one_pin_within_each_declared_range(system, python):
    platform, machine = system.split()
    here = {"sys_platform": platform, "platform_machine": machine, "python_version": python}

    def that_apply(lines):
        return [r for r in map(Requirement, lines) if not r.marker or r.marker.evaluate(here)]

    pins = that_apply(x for x in (ROOT / "requirements.txt").read_text().splitlines() if "==" in x)
    project = tomllib.loads((ROOT / "pyproject.toml").read_text())["project"]
    for declared in that_apply(project["dependencies"]):
        [[pin]] = [pin.specifier for pin in pins if pin.name == declared.name]
        assert pin.version in declared.specifier, declared


@pytest.mark.slow
def test_the_wheel_lays_out_a_project_and_reproduces_it(tmp_path):
    home = tmp_path / "dossier d'été"
    home.mkdir()

    def run(*command, cwd=home):
        done = subprocess.run(command, cwd=cwd, capture_output=True, encoding="utf-8", umask=0o002)
        assert done.returncode == 0, done.stderr
        return done.stdout

    run(sys.executable, "-m", "build", "--no-isolation", "--outdir", home, ROOT)
    venv.create(home / "env", symlinks=os.name != "nt")
    paths = sysconfig.get_paths("venv", vars={"base": home / "env", "platbase": home / "env"})
    python, command = (Path(paths["scripts"], name) for name in ("python", "wordle-lab"))
    install = "install", "--no-deps", "--no-index", *home.glob("*.whl")
    run(sys.executable, "-m", "pip", "--python", python, *install)
    # Tests stay off the network, so the new environment borrows this one's libraries.
    Path(paths["purelib"], "libraries.pth").write_text(sysconfig.get_path("purelib"))
    assert (
        "env"
        in run(python, "-c", "import wordle_lab as wl; print(*wl.datasets.DATA.parts)").split()
    )

    run(command, "init", "lab")
    assert "reproduced" in run(command, "reproduce", "01", cwd=home / "lab")
    drawn = {path.name for path in (home / "lab" / "figures").iterdir()}
    assert drawn == {path.name for path in (ROOT / "figures").glob("01_*")}
    run(command, "replay", "lab/data/results/today-normal.txt", "wordlebot", "--out", "play.html")
    assert "<script" in (home / "play.html").read_text("utf-8")
