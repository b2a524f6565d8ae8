"""What a library call reads and writes is checked as a kernel's accesses are."""

import json

import support

PROGRAM = """\
#include <cublas_v2.h>
#include <cufft.h>
#include <curand_kernel.h>

__global__ void double_each(float *data) { data[threadIdx.x] *= 2; }
__global__ void seed(curandState *states) { curand_init(1, threadIdx.x, 0, &states[threadIdx.x]); }
__global__ void draw(curandState *states, float2 *out, int spacing) {
    out[threadIdx.x] = curand_normal2(&states[threadIdx.x * spacing]);
}

// Sixteen floats each: `a`, `b` and `c` hold zeros, and nothing has written `fresh`.
struct Scene {
    float *a, *b, *c, *fresh, host[16] = {}, one = 1, zero = 0;
    curandState *states;
    cudaStream_t stream;
    cublasHandle_t blas;
    curandGenerator_t generator;
    cufftHandle plan;
    const cublasOperation_t N = CUBLAS_OP_N, T = CUBLAS_OP_T;

    Scene() {
        float **arrays[] = {&a, &b, &c, &fresh};
        for (int i = 0; i < 4; i++) {
            cudaMalloc(arrays[i], sizeof host);
            if (i < 3)
                cudaMemset(*arrays[i], 0, sizeof host);
        }
        cudaMalloc(&states, 8 * sizeof *states);
        cudaStreamCreateWithFlags(&stream, cudaStreamNonBlocking);
        cublasCreate(&blas);
        curandCreateGenerator(&generator, CURAND_RNG_PSEUDO_DEFAULT);
        cudaDeviceSynchronize();
    }
};

int main() {
%s
}
"""

# The kind of finding; statements with a hole; and what fills it to make a bug, and to make none.
CASES = {
    "gemm with too large an inner size": (
        "out-of-bounds", "cublasSgemm(blas, N, N, 4, 4, @, &one, a, 4, b, @, &zero, c, 4);",
        "5", "4"),
    "gemm adding to fresh memory": (
        "uninitialized", "cublasSgemm(blas, N, T, 4, 4, 4, &one, a, 4, b, 4, &@, fresh, 4);",
        "one", "zero"),
    "gemm onto its own operand": (
        "api-error", "cublasSgemm(blas, N, N, 4, 4, 4, &one, a, 4, b, 4, &zero, @, 4);", "b", "c"),
    "a gap between a result's columns": (
        "uninitialized", "cublasSgeam(blas, N, N, 3, 4, &one, a, 3, &zero, b, 3, fresh, @);"
        "cublasSasum(blas, 12, fresh, 1, host);", "4", "3"),
    "a stride past the end": (
        "out-of-bounds", "cublasSaxpy(blas, @, &one, a, 1, b, 3);", "7", "6"),
    "a host vector": ("host-pointer", "cublasSscal(blas, 16, &one, @, 1);", "host", "a"),
    "a device scalar in host mode": (
        "device-pointer", "cublasSdot(blas, 16, a, 1, b, 1, @);", "c", "host"),
    "a host scalar in device mode": (
        "host-pointer", "cublasSetPointerMode(blas, CUBLAS_POINTER_MODE_DEVICE);"
        "cublasSscal(blas, 16, @, a, 1);", "&one", "b"),
    "cuBLAS on another stream": (
        "missing-sync", "double_each<<<1, 16, 0, stream>>>(a); cublasSetStream(blas, @);"
        "cublasSscal(blas, 16, &one, a, 1);", "0", "stream"),
    "a destroyed handle": (
        "api-error", "@; cublasSscal(blas, 16, &one, a, 1);", "cublasDestroy(blas)", ""),
    "a real transform in place without padding": (
        "out-of-bounds", "cufftPlan2d(&plan, 2, @, CUFFT_R2C); cufftExecR2C(plan, a, (float2 *)a);",
        "8", "6"),
    "the input of a complex-to-real transform, used again": (
        "uninitialized", "cufftPlan2d(&plan, 2, 6, CUFFT_C2R); cufftExecC2R(plan, (float2 *)a, b);"
        "cublasSasum(blas, 12, @, 1, host);", "a", "b"),
    "a plan of the other precision": (
        "api-error", "cufftPlan1d(&plan, 4, @);"
        "cufftExecZ2Z(plan, (double2 *)a, (double2 *)b, CUFFT_FORWARD);", "CUFFT_C2C, 1",
        "CUFFT_Z2Z, 1"),
    "a transform of freed memory": (
        "use-after-free", "cufftPlan1d(&plan, 8, CUFFT_C2C, 1); cudaFree(@);"
        "cufftExecC2C(plan, (float2 *)a, (float2 *)fresh, CUFFT_INVERSE);", "a", "b"),
    "bytes given as a count of numbers": (
        "out-of-bounds", "curandGenerateUniform(generator, fresh, @);", "sizeof host", "16"),
    "numbers used before their stream has made them": (
        "missing-sync", "curandSetStream(generator, stream);"
        "curandGenerateUniform(generator, a, 16); @; double_each<<<1, 16>>>(a);", "", "cudaStreamSynchronize(stream)"),
    "states that were never seeded": (
        "uninitialized", "seed<<<1, @>>>(states); draw<<<1, 8>>>(states, (float2 *)a, 1);",
        "7", "8"),
    "one state for every thread": (
        "race", "seed<<<1, 8>>>(states); draw<<<1, 8>>>(states, (float2 *)fresh, @);"
        "double_each<<<1, 16>>>(fresh);", "0", "1"),
}


def in_scene(statements):
    return f"{{ struct : Scene {{ void play() {{ {statements} }} }} scene; scene.play(); }}"


class LibraryChecks(support.WorkspaceTest):
    def check(self, scenes):
        source = self.write("program.cu", PROGRAM % "\n".join(map(in_scene, scenes)))
        return json.loads(self.buglab("check", source, "--format", "json").stdout)

    def test_each_bug_is_found_in_the_program(self):
        for name, (kind, statements, bug, _) in CASES.items():
            with self.subTest(name):
                result = self.check([statements.replace("@", bug)])
                self.assertEqual(support.kinds(result), {kind}, result["findings"])
                places = [place for finding in result["findings"] if finding["kind"] == kind
                          for place in finding["locations"]]
                self.assertEqual({place["file"].split("/")[-1] for place in places}, {"program.cu"})

    def test_the_correct_twins_are_clean(self):
        result = self.check(text.replace("@", fix) for _, text, _, fix in CASES.values())
        self.assertEqual(support.kinds(result), set(), result["findings"])
        self.assertEqual(result["exit_code"], 0)

    def test_other_generators_are_refused_by_name(self):
        result = self.check(["curandCreateGenerator(&generator, CURAND_RNG_QUASI_SCRAMBLED_SOBOL32);"])
        self.assertRegex(" ".join(finding["message"] for finding in result["findings"]
                                  if finding["kind"] == "unsupported"), "scrambled Sobol")

    def test_a_generator_with_other_numbers_says_so(self):
        result = self.check(["curandCreateGenerator(&generator, CURAND_RNG_PSEUDO_MT19937);"])
        self.assertIn("may not be the ones that a GPU gives", result["remarks"][0])

    def test_each_of_sobols_dimensions_is_even_and_unlike_the_others(self):
        dimensions, points = 40, 256
        result = self.check([f"static unsigned out[{dimensions * points}]; curandGenerator_t quasi;"
                             "curandCreateGeneratorHost(&quasi, CURAND_RNG_QUASI_SOBOL32);"
                             f"curandSetQuasiRandomGeneratorDimensions(quasi, {dimensions});"
                             f"curandGenerate(quasi, out, {dimensions * points});"
                             'for (unsigned point : out) printf("%u ", point >> 24);'])
        numbers = list(map(int, result["stdout"].split()))
        rows = {tuple(numbers[start:start + points]) for start in range(0, len(numbers), points)}
        self.assertEqual([sorted(row) for row in rows], [list(range(points))] * dimensions)


if __name__ == "__main__":
    support.main()
