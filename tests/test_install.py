import os
import subprocess
import sys
import sysconfig
import venv
from pathlib import Path

import pytest

ROOT = Path(__file__).parent.parent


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
    assert "reproduced" in run(command, "reproduce", cwd=home / "lab")
    drawn = (home / "lab").rglob("*.png")
    assert {path.name[:2] for path in drawn} == {p.name[:2] for p in (ROOT / "figures").iterdir()}
