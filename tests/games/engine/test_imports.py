import subprocess
import sys
from pathlib import Path

ROOT = Path(__file__).parents[3]


def run_without_packages(source):
    """-S leaves out site-packages, so only the standard library and the checkout can be found."""
    command = [sys.executable, "-S", "-E", "-c", source]
    return subprocess.run(command, cwd=ROOT, check=True, capture_output=True, text=True).stdout


def test_the_engine_needs_only_the_standard_library():
    modules = ", ".join(f"games.engine.{path.stem}" for path in ROOT.glob("games/engine/[a-z]*.py"))
    source = f"import sys, {modules}; print('games.engine.game' in sys.modules)"
    assert run_without_packages(source).strip() == "True"


def test_a_bot_does_not_import_the_state():
    source = "import sys, games.bots.plain; print('games.engine.state' in sys.modules)"
    assert run_without_packages(source).strip() == "False"
