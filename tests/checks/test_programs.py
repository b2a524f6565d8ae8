# labels: slow
"""Runs the programs in the folders beside this file through `buglab check`.

A folder is named after a kind of finding. Built with BUG=1, each of its programs must get exactly
one error, of that kind, on all the lines marked `// here`. Built with BUG=0 it must get nothing and
exit with 0. The programs in correct/ have no bug, but an idiom that is formally one gets a warning,
and its line ends with `// warned: KIND`. A program's opening comment may add:

    // says: TEXT       the finding's message or detail holds TEXT
    // also: KIND       the mistake is of a second kind too, and gets that finding as well
    // warning          the finding is a warning
    // options: WORDS   for `buglab check`
"""

import json
import re
from pathlib import Path

import support

HERE = Path(__file__).resolve().parent


def directives(source, name):
    return re.findall(rf"^// {name}:? ?(.*)$", source, re.MULTILINE)


class Programs(support.WorkspaceTest):
    def check(self, path, bug):
        options = " ".join(directives(path.read_text(), "options")).split()
        done = self.buglab("check", path, "-I", HERE, "-D", f"BUG={bug}", "--format", "json",
                           *options)
        self.assertTrue(done.stdout, done.stderr)
        return json.loads(done.stdout)

    def expect_clean(self, path):
        result = self.check(path, 0)
        lines = enumerate(path.read_text().splitlines(), 1)
        warned = {n: kind[1] for n, line in lines if (kind := re.search(r"// warned: (\S+)$", line))}
        found = [(f["severity"], f["kind"], [at["line"] for at in f["locations"] if at["line"] in warned])
                 for f in result["findings"]]
        self.assertCountEqual(found, [("warning", kind, [n]) for n, kind in warned.items()],
                              json.dumps(result["findings"], indent=1))
        self.assertEqual(result["exit_code"], 0, result["stdout"])

    def expect_finding(self, path):
        source = path.read_text()
        findings = self.check(path, 1)["findings"]
        for kind in directives(source, "also"):
            self.assertIn(kind, [f["kind"] for f in findings])
            findings = [f for f in findings if f["kind"] != kind]
        severity = "warning" if directives(source, "warning") else "error"
        self.assertEqual([(f["kind"], f["severity"]) for f in findings],
                         [(path.parent.name, severity)], json.dumps(findings, indent=1))
        finding = findings[0]
        marked = {n for n, line in enumerate(source.splitlines(), 1) if line.endswith("// here")}
        named = [at["line"] for at in finding["locations"] if at["file"].endswith(path.name)]
        self.assertLessEqual(marked, set(named), finding)
        self.assertIn(named[0], marked, finding)
        for text in directives(source, "says"):
            self.assertIn(text, f"{finding['message']} {finding.get('detail')}")


def add_test(path, variant, expect):
    name = f"test_{path.parent.name}_{path.stem}_{variant}".replace("-", "_")
    setattr(Programs, name, lambda self: expect(self, path))


for program in sorted(HERE.glob("*/*.cu")):
    add_test(program, "clean", Programs.expect_clean)
    if program.parent.name != "correct":
        add_test(program, "bug", Programs.expect_finding)

if __name__ == "__main__":
    support.main()
