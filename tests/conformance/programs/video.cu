// PTX's absolute differences of bytes and of halves.
#include "show.h"

#define VIDEO(instruction)                                                                         \
    asm(instruction " %0, %1, %2, %3;" : "=r"(result) : "r"(a), "r"(b), "r"(1000 * threadIdx.x));  \
    table.add(instruction, 0, result)

__global__ void differences() {
    Table table;
    unsigned a = 0x9E3779B9 * threadIdx.x, b = 0x80FF007F ^ 0x01010101 * threadIdx.x, result;
    VIDEO("vabsdiff4.u32.u32.u32");
    VIDEO("vabsdiff4.u32.u32.u32.add");
    VIDEO("vabsdiff4.s32.s32.s32");
    VIDEO("vabsdiff4.s32.s32.s32.add");
    VIDEO("vabsdiff2.u32.u32.u32");
    VIDEO("vabsdiff2.u32.u32.u32.add");
    VIDEO("vabsdiff2.s32.s32.s32");
    VIDEO("vabsdiff2.s32.s32.s32.add");
}

int main() {
    differences<<<1, 8>>>();
    print_table(8);
}
