# labels: gpu
"""A class gets its marks from a real GPU, alone or after the simulator."""

import json

import support
from classroom import MIRROR, POINTS, ClassTest, answer

EXPECTED = {"right": POINTS, "wrong": 0, "crashing": 0}


class OnAGpu(ClassTest):
    def assert_graded(self, backend, expected_to_run):
        download = self.pack({f"{kind}_{user}_{user}_{MIRROR}.cu": answer(MIRROR, kind, user)
                              for user, kind in enumerate(EXPECTED, 1)})
        self.run_class(download, "--backend", backend)
        self.assert_marks([MIRROR], {str(user): [mark]
                                     for user, mark in enumerate(EXPECTED.values(), 1)})
        verdicts = [json.loads(path.read_text())["verdict"] for path in self.results()]
        self.assertEqual([v["backends"] for v in verdicts if v["passed"]], [expected_to_run])

    def test_the_gpu_alone(self):
        self.assert_graded("gpu", ["gpu"])

    def test_the_simulator_and_then_the_gpu(self):
        self.assert_graded("auto", ["sim", "gpu"])


if __name__ == "__main__":
    support.skip_file_without_gpu()
    support.main()
