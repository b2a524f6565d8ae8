# labels: slow
"""Repeated launches may be put off or skipped, but what the program reads and gets wrong still shows."""

from projects import ProjectTest
from support import kinds, main

# Each launch takes a few million steps, so a loop of 100 goes well past the point of putting off.
PROGRAM = """\
__global__ void add(int *sums, int most) {{
    int i = blockIdx.x * 256 + threadIdx.x, one = 1;
    if (i >= 8192) return;
    for (int k = 0; k < 2000; k++) one = one * one & 1;
    if ((sums[i] += one) == most) sums[i + 8192] = 0;
}}
__global__ void total(const int *sums, int *result) {{ *result = sums[0] + sums[8191]; }}
__global__ void tell(const int *sums) {{ if (*sums == 99) printf("nearly "); }}
__global__ void watch(const int *sums, int *seen) {{ if (*sums == 100) *seen = 1; }}
int first(const int *on_device) {{ int got; cudaMemcpy(&got, on_device, 4, cudaMemcpyDeviceToHost); return got; }}
int main() {{
    int *sums, *result;
    cudaMalloc(&sums, 4 << 13), cudaMalloc(&result, 4), cudaMemset(sums, 0, 4 << 13);
    {body}
    cudaFree(sums), cudaFree(result);
}}
"""
LOOP = "for (int i = 0; i < 100; i++) add<<<32, 256>>>(sums, -1);"
IDLE_LOOP = "for (int i = 0; i < 1000; i++) cudaMemset(sums, 0, 4 << 13), add<<<32, 256>>>(sums, -1);"


class TimingLoops(ProjectTest):
    def run_body(self, body, status=0):
        self.write("a.cu", PROGRAM.format(body=body))
        return self.check("a.cu", status=status)

    def test_results_that_nothing_reads_are_not_worked_out_and_it_says_so(self):
        result = self.run_body(LOOP.replace("100", "30000"))
        self.assertEqual(result["findings"], [])
        self.assertIn("nothing read their results", result["remarks"][0])

    def test_results_that_are_read_are_exact(self):
        result = self.run_body("for (int i = 0; i < 100; i++) add<<<64, 256>>>(sums, -1), tell<<<1, 1>>>(sums);"
                               'printf("%d ", first(sums));' + LOOP + 'printf("%d", first(sums + 8191));')
        self.assertEqual((result["stdout"], result["findings"], result["remarks"]), ("nearly 100 200", [], []))

    def test_a_late_write_to_managed_memory_is_there_after_the_wait(self):
        result = self.run_body("int *seen; cudaMallocManaged(&seen, 4); *seen = 0;"
                               "int i = 0; for (; !*seen; i++) add<<<32, 256>>>(sums, -1),"
                               "watch<<<1, 1>>>(sums, seen), cudaDeviceSynchronize();"
                               'printf("%d", i); cudaFree(seen);')
        self.assertEqual((result["stdout"], result["findings"]), ("100", []))

    def test_a_cycle_that_changes_nothing_is_not_run_again(self):
        result = self.run_body("for (int i = 0; i < 10000; i++) cudaMemset(sums, 1, 4 << 13),"
                               "add<<<32, 256>>>(sums, -1), total<<<1, 1>>>(sums, result);"
                               'add<<<32, 256>>>(sums, -1); printf("%x %x", first(result), first(sums));')
        self.assertEqual((result["stdout"], result["findings"]), ("2020204 1010103", []))
        self.assertIn("not run again", result["remarks"][0])

    def test_work_that_was_put_off_is_checked_as_if_it_had_run_in_its_turn(self):
        side = "cudaStream_t side; cudaStreamCreateWithFlags(&side, cudaStreamNonBlocking);"
        warmed = "total<<<1, 1, 0, side>>>(sums, result); cudaDeviceSynchronize();"
        for expected, body in [
            ({"out-of-bounds"}, LOOP.replace("-1", "99") + "first(sums);"),
            ({"missing-sync"}, side + "cudaDeviceSynchronize();" + warmed + LOOP + "cudaDeviceSynchronize();"
             "add<<<32, 256>>>(sums, -1);" + warmed + "first(result);"),
            (set(), side + "cudaDeviceSynchronize();" + warmed + LOOP + "cudaDeviceSynchronize();" + warmed
             + "first(result);"),
            ({"missing-sync"}, side + IDLE_LOOP + "cudaDeviceSynchronize();" + IDLE_LOOP
             + "cudaMemsetAsync(sums, 0, 4, side); cudaDeviceSynchronize(); first(sums);"),
            ({"use-after-free"}, LOOP + "cudaFree(sums); add<<<32, 256>>>(sums, -1); sums = NULL;"),
            ({"api-error", "use-after-free"}, LOOP + "cudaFree(sums);"),
        ]:
            with self.subTest(body):
                self.assertEqual(kinds(self.run_body(body, status=int(bool(expected)))), expected)


if __name__ == "__main__":
    main()
