"""A built wheel, installed without torch outside the checkout, under real Neovim."""

import json
import os
import shutil
import subprocess
import sys

import pytest

from support import EXAMPLES, ORIGINAL, ROOT, tool


@pytest.fixture(scope="module")
def scripts(tmp_path_factory):
    folder = tmp_path_factory.mktemp("installed")
    subprocess.run([sys.executable, "-m", "build", "--wheel", "--outdir", folder, ROOT], check=True)
    subprocess.run([sys.executable, "-m", "venv", folder / "venv"], check=True)
    subprocess.run([folder / "venv/bin/pip", "install", "--quiet", "--no-compile", *folder.glob("*.whl")], check=True)
    yield folder / "venv/bin"
    shutil.rmtree(folder)


def test_training_says_what_to_install(scripts, tmp_path):
    done = subprocess.run([scripts / "sapflow-export", tmp_path, "out"], capture_output=True, text=True, check=False)
    assert (done.returncode, "`train` extra" in done.stderr) == (2, True)


def test_neovim_gets_all_four_features(scripts, tmp_path):
    project = shutil.copytree(EXAMPLES, tmp_path / "project")
    (project / "Orders.java").write_text(ORIGINAL)
    copy = ORIGINAL.replace("totalPrice", "due").replace("total", "sum").splitlines()[1:-1]
    (tmp_path / "copy.txt").write_text("\n".join(copy))
    arguments = [scripts / "sapflow", project, project / "billing/CardNumbers.java", "hasValidChecksum"]
    command = [tool("nvim"), "--clean", "--headless", "-l", ROOT / "tests/neovim.lua", *arguments]
    folders = {f"XDG_{name}_HOME": str(tmp_path / name) for name in ("DATA", "STATE", "CACHE")}
    done = subprocess.run(
        [*command, tmp_path / "copy.txt", "retry when the network fails"],
        stdin=subprocess.DEVNULL,
        capture_output=True,
        env=os.environ | folders,
        cwd=tmp_path,
        timeout=120,
        check=False,
    )
    assert done.returncode == 0, done.stderr
    got = json.loads(done.stdout)
    assert got["search"]["name"] == "with_backoff"
    assert "checksum" in got["hover"] and "*(generated)*" in got["hover"]
    assert got["warning"]["message"].startswith("Renamed copy of Orders.totalPrice")
    assert got["warning"]["link"] == (project / "Orders.java").as_uri()
    assert "public static bool HasValidChecksum(string digits)\n{" in got["translation"]
