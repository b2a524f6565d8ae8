"""The simulator does what a real GPU was recorded doing. A program's opening comment may add:

    // findings: KIND...    errors that it must get; with none named, it may get none
    // warnings: KIND...    warnings that it must get
    // differs: WHAT        its behaviour is undefined, so a finding stands in for the GPU's output
    // nvcc: FLAG...        for nvcc; `check` gets those that define a macro
    // needs: nvcc          only NVIDIA's compiler can build it
"""

import json
import re
import shutil

import compare
import record
import support


class Conformance(support.WorkspaceTest):
    def check(self, source, *arguments):
        return json.loads(self.buglab("check", source, "--format", "json", *arguments).stdout)

    def test_programs_print_what_the_gpu_printed(self):
        for source in record.PROGRAMS:
            with self.subTest(source.name):
                if compare.header(source, "needs") and not shutil.which("nvcc"):
                    self.skipTest("nvcc is not installed")
                result = self.check(source, *(flag for flag in compare.header(source, "nvcc") if flag[:2] == "-D"))
                if expected := set(compare.header(source, "findings")):
                    self.assertLessEqual(expected, support.kinds(result))
                else:
                    self.assertEqual(support.kinds(result), set(), result["findings"])
                self.assertLessEqual(set(compare.header(source, "warnings")),
                                     support.kinds(result, "warning"))
                self.assertEqual(result["exit_code"], 0, result["stdout"])
                differences = compare.output_differences(compare.recorded_output(source),
                                                         result["stdout"])
                self.assertEqual(bool(differences), bool(compare.header(source, "differs")), differences)

    def test_counts_agree_with_nsight_compute(self):
        result = self.check(record.PATTERNS, "--profile")
        self.assertEqual(result["findings"], [])
        kernels, owner_of_line, owner = {}, {}, None
        for number, line in enumerate(record.PATTERNS.read_text().splitlines(), 1):
            if definition := re.match(r"__global__ void (\w+)", line):
                owner = kernels[definition[1]] = dict.fromkeys(record.COUNTERS, 0)
            owner_of_line[number] = owner
        for counts in result["profile"]:
            for name in record.COUNTERS:
                owner_of_line[counts["line"]][name] += counts[name]
        differences = compare.count_differences(compare.recorded_counts(), kernels)
        self.assertTrue(not differences, differences)

    def test_comparison_tells_a_wrong_line_from_a_rounded_one(self):
        self.assertTrue(compare.lines_agree("x ~1e-06: 2 nan inf", "x ~1e-06: 2.000001 nan inf"))
        for wrong in ("2.00001 3", "2 nan", "2 inf", "2", "2 3 4"):
            self.assertFalse(compare.lines_agree("x ~1e-06: 2 3", f"x ~1e-06: {wrong}"), wrong)
        self.assertFalse(compare.lines_agree("x: 2", "x: 2.0000001"))
        self.assertTrue(compare.output_differences("a: 1\nb: 2\n", "a: 1\n"))


if __name__ == "__main__":
    support.main()
