# labels: gpu
"""The GPU in this machine still does what was recorded."""

import shutil
import unittest

import compare
import record
import support


class Recording(unittest.TestCase):
    def test_programs_print_what_was_recorded(self):
        card = record.describe_machine()["card"]
        sources = [source for source in record.PROGRAMS
                   if any(name in card for name in compare.header(source, "cards") or [card])]
        outputs = record.run_programs(sources)
        for source in sources:
            with self.subTest(source.name):
                differences = compare.output_differences(compare.recorded_output(source),
                                                         outputs[source.stem])
                self.assertTrue(not differences, differences)

    @unittest.skipUnless(shutil.which("ncu"), "Nsight Compute is not installed")
    def test_counts_are_those_recorded(self):
        differences = compare.count_differences(compare.recorded_counts(), record.count_events())
        self.assertTrue(not differences, differences)


if __name__ == "__main__":
    support.skip_file_without_gpu()
    support.main()
