// findings: api-error
// The first two dimensions of Sobol's sequences, from both of cuRAND's APIs.
#include "show.h"

#include <curand_kernel.h>

template <class Word, class State> __global__ void draw(Word *directions) {
    Table table;
    State state;
    curand_init(directions + threadIdx.x % 2 * 8 * sizeof(Word), 1 + 1000 * threadIdx.x, &state);
    EXACT(curand(&state) >> 8);
    EXACT(curand_uniform(&state));
    EXACT(curand_uniform_double(&state));
    skipahead(Word(77), &state);
    CLOSE(1e-5, curand_normal(&state));
    CLOSE(1e-9, curand_normal_double(&state));
    EXACT(sizeof state);
}

template <class Word, class State> static void on_device(const Word *directions) {
    Word *copy;
    size_t bytes = 2 * 8 * sizeof(Word) * sizeof(Word);
    cudaMalloc(&copy, bytes);
    cudaMemcpy(copy, directions, bytes, cudaMemcpyHostToDevice);
    draw<Word, State><<<1, 4>>>(copy);
    print_table(4);
    cudaFree(copy);
}

static void on_host(curandRngType_t type) {
    enum { N = 8 };
    Numbers<double> out(N);
    curandGenerator_t generator;
    SHOW(curandCreateGenerator(&generator, type));
    SHOW(curandSetQuasiRandomGeneratorDimensions(generator, 2));
    SHOW(curandSetGeneratorOrdering(generator, CURAND_ORDERING_QUASI_DEFAULT));
    SHOW(curandGenerateUniform(generator, out.as<float>(), N));
    print_array("floats", out.as<float>(), N);
    SHOW(curandGenerateUniformDouble(generator, out, N));
    print_array("doubles", out.data, N);
    SHOW(curandSetGeneratorOffset(generator, 12345));
    SHOW(curandGenerateNormal(generator, out.as<float>(), N, 1, 2));
    print_array("normals", out.as<float>(), N, 1e-5);
    SHOW(curandGenerateLogNormalDouble(generator, out, N, 0, 0.5));
    print_array("log-normals", out.data, N, 1e-9);
    SHOW(curandGenerate(generator, out.as<unsigned>(), N));
    print_array("bits", out.as<unsigned>(), type == CURAND_RNG_QUASI_SOBOL32 ? N : 0);
    SHOW(curandGenerateUniform(generator, out.as<float>(), 3));
    SHOW(curandSetPseudoRandomGeneratorSeed(generator, 1));
    SHOW(curandSetQuasiRandomGeneratorDimensions(generator, 20001));
    curandDestroyGenerator(generator);
}

int main() {
    curandDirectionVectors32_t *narrow;
    curandDirectionVectors64_t *wide;
    SHOW(curandGetDirectionVectors32(&narrow, CURAND_DIRECTION_VECTORS_32_JOEKUO6));
    SHOW(curandGetDirectionVectors64(&wide, CURAND_DIRECTION_VECTORS_64_JOEKUO6));
    on_device<unsigned, curandStateSobol32>(*narrow);
    on_device<unsigned long long, curandStateSobol64>(*wide);
    on_host(CURAND_RNG_QUASI_SOBOL32);
    on_host(CURAND_RNG_QUASI_SOBOL64);
}
