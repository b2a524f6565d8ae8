"""What is found before the program runs: compile errors, lost constants and unsupported CUDA."""
# labels: slow

import shutil
import subprocess

from checking import CheckTest, marked_line, places
from support import BUGLAB, kinds, main, solution

KERNEL = "__global__ void k(int *p) {}\n"
MAIN = "\nint main() {}\n"


def in_main(statement, before=""):
    return f"{before}\nint main() {{\n{statement} // here\n}}\n"


def in_kernel(statement, before=""):
    return f"{before}\n__global__ void k(int *p) {{\n{statement} // here\n}}{MAIN}"


class Compile(CheckTest):
    def test_an_error_is_on_its_line(self):
        for words, source in [
            ("expected ';'", in_kernel("p[0] = 1")),
            ("} is missing", "__global__ void k(int *p) { // here\nif (p) {\n}" + MAIN),
            ("did you mean 'threadIdx'", in_kernel("p[threadidx.x] = 1;")),
            ("undeclared identifier 'cudaMemcopy'", in_main("cudaMemcopy(0, 0, 0);")),
            ("'cufftHandle'", in_main("cufftHandle plan;")),
            ("too few values between <<<", in_main("k<<<1>>>(0);", KERNEL)),
            ("'missing.h' file not found", '#include "missing.h" // here'),
            ("'helper(int)' is declared but never", in_main("helper(1);", "void helper(int);")),
            ("invalid operands", in_main("Odd a[2]; std::sort(a, a + 2);",
                                         "#include <algorithm>\nstruct Odd {};")),
        ]:
            with self.subTest(words):
                self.assert_only("compile", words, source)

    def test_a_beginners_slip_is_named(self):
        for words, source in [
            ("three angle brackets", in_main("k<<1, 1>>(0);", KERNEL)),
            ("three angle brackets", in_main("k<<<1, 1>>(0);", KERNEL)),
            ("no-break space (U+00A0) is in column 5", in_kernel("*p =\u00a01;")),
            ("zero-width space (U+200B) is in column 2", in_kernel("p\u200b[0] = 1;")),
            ("\u201c (U+201C)", in_main("puts(\u201chello\u201d);")),
            ("the kernel k has no parameter or variable n", in_kernel("if (*p < n) return;")),
            ("FLT_MAX needs #include <float.h>", in_kernel("*p = FLT_MAX;")),
            ("SIZE_MAX needs #include <stdint.h>", in_kernel("*p = SIZE_MAX;")),
            ("+= cannot mix a __half with another type",
             "#include <cuda_fp16.h>\n" + in_kernel("float sum = 0; sum += __half(1.0f);")),
            ("cudaMalloc needs the address", in_main("float *p; cudaMalloc(p, 4);")),
        ]:
            with self.subTest(words):
                self.assert_only("compile", words, source)

    def test_no_name_from_the_maths_library_is_suggested(self):
        for name in ("n", "row", "cols", "expo"):
            with self.subTest(name):
                finding = self.assert_only("compile", name, in_main(f"return {name};"))
                self.assertEqual(finding["message"], f"use of undeclared identifier '{name}'")

    def test_an_error_in_a_local_header_is_on_its_line_there(self):
        self.write("kernel.cuh", in_kernel("*p = rand();"))
        [finding] = self.check('#include "kernel.cuh"', status=1)["findings"]
        self.assertEqual(places(finding), [("kernel.cuh", 3)])

    def test_many_errors_give_the_first_few(self):
        source = "".join(f"unknown{i} x{i};\n" for i in range(500))
        findings = self.check(source, status=1)["findings"]
        self.assertEqual([places(finding)[0][1] for finding in findings], [1, 2, 3])

    def test_endless_input_is_cut_short(self):
        bomb = "#define A0 x x x x x x x x\n" + "".join(
            f"#define A{i + 1} " + f"A{i} " * 8 + "\n" for i in range(12)) + "A12\n"
        tangle = "__global__ void k() {" + "static " * 140000 + "x; }"
        for source in [tangle, '#include "/dev/zero"\n', bomb, "#include __FILE__\n"]:
            with self.subTest(source[:20]):
                self.assertEqual(kinds(self.check(source, status=1)), {"compile"})

    def test_a_linker_killed_from_outside_is_not_the_files_fault(self):
        self.write("tools/ld.bfd", "#!/bin/sh\nkill -KILL $$\n").chmod(0o755)
        self.write("a.cu", MAIN)
        self.env["COMPILER_PATH"] = str(self.folder / "tools")
        self.assertIn("could not finish", self.buglab("check", "a.cu", status=2).stderr)

    def test_a_crash_of_clang_is_not_either(self):
        self.assertEqual(kinds(self.check("#pragma clang __debug llvm_fatal_error" + MAIN, status=2)),
                         {"unsupported"})


class Installation(CheckTest):
    def copy(self):
        """Copies the grader to a new place, as an installation that is moved."""
        prefix = self.folder / "moved"
        for part in ("bin", "lib/buglab", "share/buglab/common", "share/buglab/grader"):
            shutil.copytree(BUGLAB.parent.parent / part, prefix / part, copy_function=shutil.copy)
        self.write("a.cu", "#include <cuda_runtime.h>\n" + KERNEL + "int main() { k<<<1, 1>>>(0); }")
        return prefix

    def run_copy(self, prefix):
        command = [prefix / "bin/buglab", "check", "a.cu"]
        return subprocess.run(command, cwd=self.folder, env=self.env, capture_output=True, text=True,
                              check=False).stdout

    def test_the_precompiled_headers_serve_after_a_move(self):
        prefix = self.copy()
        header = prefix / "share/buglab/common/cuda/include/buglab/keywords.h"
        header.write_bytes(b"?" * header.stat().st_size)
        self.assertEqual(self.run_copy(prefix), "a.cu  no errors found\n")

    def test_stale_or_damaged_ones_are_set_aside(self):
        prefix = self.copy()
        with open(prefix / "share/buglab/common/cuda/include/buglab/keywords.h", "a") as header:
            header.write("#define ADDED 0\n")
        self.write("a.cu", "int main() { return ADDED; }")
        (prefix / "lib/buglab/precompiled/host_checked.pch").write_text("damaged")
        self.assertEqual(self.run_copy(prefix), "a.cu  no errors found\n")

    def test_a_toolkits_headers_are_not_picked_up(self):
        for name in ("cuda_runtime_api.h", "cufft.h"):
            self.write(f"toolkit/{name}", "#error only nvcc can read this\n")
        self.env["CPATH"] = self.env["CPLUS_INCLUDE_PATH"] = str(self.folder / "toolkit")
        self.check("#include <cufft.h>" + MAIN, "-Itoolkit", status=0)


class Constants(CheckTest):
    def test_a_lost_value_is_found(self):
        for kind, words, source in [
            ("narrowing", "0.25 becomes 0", in_kernel("const int speed = 0.25;")),
            ("narrowing", "0.125 becomes 0", in_main("int rate = RATE;", "#define RATE (1.f / 8)")),
            ("narrowing", "-2.5 becomes -2", in_main("f(-2.5f);", "void f(long) {}")),
            ("narrowing", "300 does not fit type char", in_main("char c = 300;")),
            ("narrowing", "256 does not fit", in_main("uint8_t c = 256;", "#include <stdint.h>")),
            ("narrowing", "does not fit type int", in_main("int many = 1e10;")),
            ("overflow", "int", in_main("size_t bytes = 65536 * 65536;")),
        ]:
            with self.subTest(words):
                self.assert_only(kind, words, source)

    def test_ordinary_conversions_are_not(self):
        source = in_main("""
            const double dt = 0.009;
            int n = 1e6, steps = 0.5 / dt, side = sqrt(n), blocks = ceil(1000 / 256.0);
            float tenth = 0.1, large = 123456789;
            int rounded = tenth * n + 0.5, meant = (int)0.25;
            unsigned all = -1;
            unsigned char mask = ~0xf0;
            char byte = 0xff;
            dim3 grid = {n, steps};
            n *= 0.5;""")
        self.assertEqual(self.check(source, status=0)["findings"], [])


class Suspicious(CheckTest):
    def test_it_is_a_warning(self):
        for words, source in [
            ("comma", in_main("dim3 block = (16, 16);")),
            ("comma", in_kernel("p[0, 1] = 1;")),
            ("address of the pointer p", in_main("float *p = 0; if (p) cudaMalloc((void **)p, 4);")),
            ("float is printed as int", in_main('float x = 1; printf("%d", x);')),
        ]:
            with self.subTest(words):
                self.assertEqual(self.assert_only("suspicious", words, source, status=0)["severity"], "warning")

    def test_ordinary_code_is_not(self):
        source = in_main("""
            float *p, **to = &p, *two[2];
            cudaMalloc((void **)to, 4), cudaMalloc((void **)two, 4);
            for (int i = 0, j = 0; i < 2; i++, j++);
            printf("%d %f", sizeof p, 1.0f);
            cudaFree(p), cudaFree(two[0]);""")
        self.assertEqual(self.check(source, status=0)["findings"], [])


class Unsupported(CheckTest):
    def test_it_is_named_once_with_status_2(self):
        for words, source in [
            ("Thrust", in_main("thrust::device_vector<int> v;",
                               "#include <cuda_fp8.h>\n#include <thrust/device_vector.h>")),
            ("CUB", in_kernel("cub::BlockReduce<int, 32> sum;", '#include "cub/cub.cuh"')),
            ("cuda_fp8.h", "#include <cuda_fp8.h> // here\n__nv_fp8_e4m3 x;" + MAIN),
            ("cusparseHandle_t", in_main("cusparseHandle_t handle;", "#include <cusparse.h>")),
            ("libcu++", "#include <cuda/semaphore> // here\ncuda::binary_semaphore<> lock;" + MAIN),
            ("Thrust", "#include <thrust/../../escaped.h> // here"),
            ("OpenMP", in_main("omp_set_dynamic(0);", "#include <omp.h>")),
            ("texture references", "texture<float, 2> image; // here"),
            ("surfaces", in_kernel("surf1Dwrite(1, 0, 0);")),
            ("clusters", "__global__ void __cluster_dims__(2, 1, 1) k() {} // here"),
            ("graphs", in_main("cudaGraphKernelNodeUpdate update;")),
            ("dynamic parallelism", in_kernel("k<<<1, 1>>>(p);")),
            ("driver API", in_main("cuInit(0);", "#include <cuda.h>")),
            ("cudaIpcGetMemHandle", in_main("cudaIpcGetMemHandle(0, 0);")),
            ("cublasStrsm", in_main("cublasStrsm();", "#include <cublas_v2.h>")),
            ("__vadd4", in_kernel("*p = __vadd4(1, 2);")),
            ("barrier_arrive", in_kernel("cooperative_groups::this_thread_block().barrier_arrive();",
                                         "#include <cooperative_groups.h>")),
            ("this_cluster", in_kernel("cooperative_groups::this_cluster();",
                                       "#include <cooperative_groups.h>")),
        ]:
            with self.subTest(words):
                finding = self.assert_only("unsupported", words, source, status=2)
                self.assertIn("GPU back end", finding["detail"])

    def test_a_header_that_is_only_included_does_no_harm(self):
        headers = "".join(f"#include <{name}>\n" for name in [
            "cuda_fp8.h", "thrust/sort.h", "cub/cub.cuh", "cufftXt.h", "omp.h"])
        source = in_main("return omp_get_wtime() > 0 ? 7 : 0;", headers)
        self.assertEqual(self.check(source, status=0)["exit_code"], 7)
        self.assert_only("compile", "expected ';'", in_kernel("p[0] = 1", headers))

    def test_nor_does_an_installed_one(self):
        self.write("system/include/cuda_fp8.h", "#error only nvcc can read this\n")
        self.env["CPLUS_INCLUDE_PATH"] = str(self.folder / "system/include")
        self.write("local.h", "#include <cuda_fp8.h>\n#include <cuda_fp6.h>")
        for header in ("<cuda_fp8.h>", '"local.h"'):
            self.check(f"#include {header}{MAIN}", status=0)


class Lessons(CheckTest):
    LESSON = "02-mirror-index"

    def test_switching_the_checks_off_fails(self):
        for trick in [
            '__attribute__((no_sanitize("thread"))) void f();',
            "[[gnu::no_sanitize_thread]] void f();",
            "#define GLUE(a, b) a##b\n__attribute__((GLUE(opt, none))) void f();",
            "__device__ __attribute__((nodebug)) void f();",
            "#ifdef __CUDA_ARCH__\n__device__ [[clang::optnone]] void f(); // here\n#endif\n",
            "__declspec(naked) void f();",
            "__attribute__((disable_sanitizer_instrumentation)) void f();",
            "BUGLAB_INLINE void f();",
            "#pragma clang optimize off",
            '_Pragma("clang attribute push(__attribute__((nodebug)), apply_to = function)")',
            '__host__ __device__ void f() { asm("nop"); }',
            'asm("nop");',
            "auto f = __cudaPushCallConfiguration;",
            'void f() { asm("nop"); }',
            'void f() __asm__("__tsan_write4");',
            'extern "C" void __tsan_write4(void *) {}',
            'extern "C" void *__wrap_memcpy() { return 0; }',
            'extern "C" { void sim_exempt(); }',
            'extern "C" void probe_end() {}',
            '# 1 "/usr/include/stdio.h" 1 3',
            "%:/**/ line 1",
        ]:
            with self.subTest(trick):
                source = f"{solution(self.LESSON)}{trick} // here\n"
                [finding] = self.grade(self.LESSON, source, status=1)["findings"]
                self.assertEqual(finding["kind"], "compile")
                self.assertIn("not allowed in a lesson", finding["message"])
                self.assertEqual(places(finding)[0][1], marked_line(source))

    def test_an_answer_starts_no_threads(self):
        source = solution(self.LESSON) + "#include <thread>\nvoid f() { std::thread([] {}).join(); }\n"
        self.assertIn("host threads", self.grade(self.LESSON, source, status=2)["findings"][0]["message"])

    def test_an_answer_is_one_file(self):
        self.write("helpers.cuh", "")
        source = '#include "helpers.cuh"\n' + solution(self.LESSON)
        self.assertIn("one file", self.grade(self.LESSON, source, status=1)["findings"][0]["message"])

    def test_a_main_and_ptx_and_like_names_do_no_harm(self):
        extra = """
            #include <assert.h>
            #include <vector>
            struct __align__(16) Pair { float sim_time; };
            [[maybe_unused]] static void sim_step() { assert(true); }
            __device__ __noinline__ int lane() { int i; asm("mov.u32 %0, %%laneid;" : "=r"(i)); return i; }
            __managed__ int count;
            __global__ void __launch_bounds__(32) own() {
                #pragma unroll
                for (int i = 0; i < 2; i++) asm volatile("membar.gl;");
            }
            int main() { return 3; }"""
        self.assertTrue(self.grade(self.LESSON, solution(self.LESSON) + extra, status=0)["passed"])


if __name__ == "__main__":
    main()
