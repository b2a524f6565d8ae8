"""The GPU back end, on a real device."""
# labels: gpu

import json
import os

from mirror import STARTER, line_of
from support import WorkspaceTest, kinds, main, skip_file_without_gpu

skip_file_without_gpu()


class RealGpu(WorkspaceTest):
    def on_gpu(self, *arguments, status):
        done = self.buglab("grade", *arguments, "--format", "json", status=status)
        return json.loads(done.stdout)["lessons"][0]

    def test_auto_runs_both_back_ends(self):
        result = self.on_gpu(2, "--solution", status=0)
        self.assertEqual(result["backends"], ["sim", "gpu"])
        self.assertEqual([tool["ran"] for tool in result["tools"]], [True] * 4)

    def test_the_sanitizer_fails_a_right_looking_result(self):
        result = self.on_gpu(7, "--starter", "--backend", "gpu", status=1)
        self.assertIn("out-of-bounds", kinds(result))
        self.assertNotIn("wrong-result", kinds(result))

    def test_a_sanitizer_that_crashes_is_not_run(self):
        self.write("bin/compute-sanitizer", "#!/bin/sh\nkill -SEGV $$\n").chmod(0o755)
        self.env["PATH"] = f"{self.folder}/bin:{os.environ['PATH']}"
        result = self.on_gpu(2, "--solution", "--backend", "gpu", status=0)
        self.assertEqual([tool["ran"] for tool in result["tools"]], [False] * 4)

    def test_the_sanitizers_lines_are_the_learners_beside_a_main_of_their_own(self):
        self.write("a.cu", STARTER + "int main() { return 0; }\n")
        finding = self.on_gpu(2, "--file", "a.cu", "--backend", "gpu", status=1)["findings"][0]
        self.assertEqual((finding["kind"], finding["locations"][0]["line"]),
                         ("out-of-bounds", line_of("d_in[4 * n - slot]", STARTER)))

    def test_nvccs_errors_are_on_the_learners_lines(self):
        self.write("a.cu", "\n\nint broken = nothing;\n")
        result = self.on_gpu(2, "--file", "a.cu", "--backend", "gpu", status=1)
        location = result["findings"][0]["locations"][0]
        self.assertEqual((location["file"], location["line"]), ("a.cu", 3))


main()
