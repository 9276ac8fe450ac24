import os
import subprocess
import sys

import pytest


@pytest.fixture
def onmark(tmp_path):
    """Run the real program in an empty folder. Whatever happens, it must show no traceback."""

    def run(*words, stdin=b"", **env):
        done = subprocess.run(
            [sys.executable, "-m", "onmark", *map(str, words)],
            input=stdin.encode() if isinstance(stdin, str) else stdin,
            capture_output=True,
            cwd=tmp_path,
            env={**os.environ, "PYTHONIOENCODING": "utf-8", **env},
            timeout=120,
        )
        done.stdout, done.stderr = done.stdout.decode(), done.stderr.decode()
        assert "Traceback" not in done.stderr
        assert "tripped" not in done.stdout + done.stderr
        return done

    return run
