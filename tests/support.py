"""What the command-line tests share: a private workspace, and a way to run buglab in it."""

import json
import os
import shutil
import subprocess
import sys
import tempfile
import unittest
from pathlib import Path

ROOT = Path(__file__).resolve().parent.parent
BUGLAB = Path(os.environ.get("BUGLAB", ROOT / "build/bin/buglab"))
main = unittest.main


def skip_file(reason):
    """Ends a test script so that CTest shows it as skipped."""
    print("skipped:", reason)
    sys.exit(77)


def skip_file_without_gpu():
    probe = subprocess.run([BUGLAB, "probe-gpu"], capture_output=True, check=False)
    if probe.returncode != 0 or not shutil.which("nvcc"):
        skip_file("this needs nvcc and a GPU")


def starter(lesson):
    return (ROOT / "lessons" / lesson / "starter.cu").read_text()


def solution(lesson):
    return (ROOT / "solutions" / lesson / "solution.cu").read_text()


def kinds(result, severity="error"):
    """The kinds of finding in one lesson's or one check's JSON."""
    return {f["kind"] for f in result["findings"] if f["severity"] == severity}


class WorkspaceTest(unittest.TestCase):
    def setUp(self):
        folder = tempfile.TemporaryDirectory(prefix="buglab test ")
        self.addCleanup(folder.cleanup)
        self.folder = Path(folder.name)
        self.env = dict(os.environ, BUGLAB_WORKSPACE=str(self.folder))

    def write(self, name, content):
        path = self.folder / name
        path.parent.mkdir(parents=True, exist_ok=True)
        path.write_bytes(content if isinstance(content, bytes) else content.encode())
        return path

    def buglab(self, *arguments, status=None, **options):
        options = {"cwd": self.folder, "env": self.env, "stdin": subprocess.DEVNULL, **options}
        done = subprocess.run([BUGLAB, *map(str, arguments)], capture_output=True, text=True,
                              timeout=600, check=False, **options)
        if status is not None:
            self.assertEqual(done.returncode, status, done.stdout + done.stderr)
        return done

    def grade(self, lesson, source, *arguments, status=None):
        """Grades `source` as the learner's work on the simulator; gives the lesson's JSON."""
        self.write(f"work/{lesson}.cu", source)
        done = self.buglab("grade", lesson, "--backend", "sim", "--format", "json", *arguments,
                           status=status)
        return json.loads(done.stdout)["lessons"][0]
