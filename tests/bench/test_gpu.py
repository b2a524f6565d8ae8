# labels: gpu alone
"""The timing program counts all of a file's work, and none of its set-up."""

import json

import support

LESSON = "90-double"
SETTINGS = """[lesson]
version = 1
title = Twice each value
part = Tests
signature = void twice(const float *d_in, float *d_out, int n)
"""
REFERENCE = """#include "reference.h"
void lesson_cases(Suite *suite) {
    enum { N = 1 << 20 };
    Case *c = case_new(suite, "n = %d", N);
    float *in = case_input(c, "d_in", shape_1d(N));
    double *expected = case_output(c, "d_out", shape_1d(N), EXACT);
    case_integer(c, "n", N);
    for (int i = 0; i < N; i++) {
        in[i] = (float)case_random(c, 1, 2);
        expected[i] = 2 * in[i];
    }
}
void lesson_bench_case(Suite *suite) { lesson_cases(suite); }
"""
PROGRAM = """#include <cublas_v2.h>
#include <cufft.h>
#include <unistd.h>
__global__ void scale(const float *d_in, float *d_out) {
    int i = blockIdx.x * blockDim.x + threadIdx.x;
    d_out[i] = 2 * d_in[i];
}
__global__ void linger() {
    for (long long start = clock64(); clock64() - start < 20000000;) {}
}
#define SCALE(d_to) scale<<<n / 256, 256>>>(d_in, d_to)
void twice(const float *d_in, float *d_out, int n) { BODY }
"""
BODIES = {
    "plain": "SCALE(d_out);",
    "sets-up": """float *d_big; cufftHandle plan; cublasHandle_t blas;
        cudaMalloc(&d_big, 1 << 30); cufftPlan2d(&plan, 4096, 4096, CUFFT_C2C); cublasCreate(&blas);
        SCALE(d_out);
        cublasDestroy(blas); cufftDestroy(plan); cudaFree(d_big);""",
    "other-stream": """static cudaStream_t stream;
        if (!stream) cudaStreamCreateWithFlags(&stream, cudaStreamNonBlocking);
        linger<<<1, 1, 0, stream>>>(); SCALE(d_out);""",
    "host-before": "usleep(5000); SCALE(d_out);",
    "host-after": "SCALE(d_out); usleep(5000);",
    "replays": """static float *d_kept;
        if (!d_kept) { cudaMalloc(&d_kept, 4 * n); SCALE(d_kept); }
        cudaMemcpy(d_out, d_kept, 4 * n, cudaMemcpyDeviceToDevice);""",
    "only-warms-up": "static int calls; if (calls++ < 2) SCALE(d_out);",
    "faults": "SCALE((float *)0);",
}


class Timing(support.WorkspaceTest):
    def test_what_is_timed(self):
        self.write(f"lessons/{LESSON}/lesson.ini", SETTINGS)
        self.write(f"grader/references/{LESSON}.c", REFERENCE)
        files = [f"--file={self.write(name, PROGRAM.replace('BODY', body))}"
                 for name, body in BODIES.items()]
        done = self.buglab("bench", LESSON, *files, "--backend=gpu", "--format=json", status=1)
        versions = {v["name"]: v for v in json.loads(done.stdout)["lessons"][0]["versions"]}
        self.assertEqual({name: support.kinds(version) for name, version in versions.items()}, {
            "plain": set(), "sets-up": set(), "other-stream": set(), "host-before": set(),
            "host-after": set(), "replays": {"wrong-result"},
            "only-warms-up": {"wrong-result"}, "faults": {"out-of-bounds"}})

        # Twenty million cycles take over 4 ms at any clock.
        times = {name: v["timing"]["fastest_ms"] for name, v in versions.items() if v["passed"]}
        for name in "other-stream", "host-before", "host-after":
            self.assertGreater(times[name], 4, name)
        self.assertLess(times["sets-up"], times["other-stream"] / 10)


if __name__ == "__main__":
    support.skip_file_without_gpu()
    support.main()
