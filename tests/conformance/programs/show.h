// How the conformance programs print. A line is "label: values". Values must be the same on the
// simulator and on a GPU, unless the label ends in "~tolerance".
#pragma once

#include <math.h>
#include <stdio.h>
#include <stdlib.h>

// A line of values, one from each thread.
struct Row {
    char label[100];
    double tolerance;
    struct Value {
        bool is_real;
        double real;
        long long whole;
    } values[64];
};

__managed__ Row rows[200];
__managed__ int row_count;

inline void print_label(const char *label, double tolerance) {
    if (tolerance)
        printf("%s ~%g:", label, tolerance);
    else
        printf("%s:", label);
}

inline void print_real(double value, double tolerance) {
    printf(" %.*g", tolerance > 1e-8 ? 9 : 17, isnan(value) ? fabs(value) : value);
}

// Each thread of a one-block kernel has a Table named `table`, and all add the same rows to it.
struct Table {
    int count = 0;

    template <class T> __device__ void add(const char *label, double tolerance, T value) {
        Row *row = &rows[count++];
        int thread = threadIdx.x + blockDim.x * threadIdx.y;
        bool is_real = (T)0.5 == 0.5;
        row->values[thread].is_real = is_real;
        row->values[thread].real = is_real ? (double)value : 0;
        row->values[thread].whole = is_real ? 0 : (long long)value;
        if (thread == 0) {
            for (int i = 0; (row->label[i] = label[i]); i++) {
            }
            row->tolerance = tolerance;
            row_count = count;
        }
    }
};

#define EXACT(...) table.add(#__VA_ARGS__, 0, (__VA_ARGS__))
#define CLOSE(tolerance, ...) table.add(#__VA_ARGS__, tolerance, (__VA_ARGS__))

inline void print_table(int threads) {
    printf("kernel: %s\n", cudaGetErrorName(cudaDeviceSynchronize()));
    for (int r = 0; r < row_count; r++) {
        print_label(rows[r].label, rows[r].tolerance);
        for (int t = 0; t < threads; t++) {
            if (rows[r].values[t].is_real)
                print_real(rows[r].values[t].real, rows[r].tolerance);
            else
                printf(" %lld", rows[r].values[t].whole);
        }
        printf("\n");
    }
}

// A whole number, such as a library's status.
#define SHOW(...) (printf("%s: %lld\n", #__VA_ARGS__, (long long)(__VA_ARGS__)), fflush(stdout))

// What a runtime call returns, and then what it left as the last error.
#define TRY(...) print_status(#__VA_ARGS__, (__VA_ARGS__))

inline void print_status(const char *call, cudaError_t returned) {
    printf("%s: %s %s\n", call, cudaGetErrorName(returned), cudaGetErrorName(cudaGetLastError()));
    fflush(stdout);
}

// Prints a number, and ends the program if it is not the one expected.
#define EXPECT(wanted, ...) expect(#__VA_ARGS__, (double)(wanted), (double)(__VA_ARGS__))

inline void expect(const char *label, double wanted, double value) {
    printf("%s: %.9g\n", label, value);
    if (value != wanted)
        exit(3);
}

template <class T> T fetched(const T *pointer) {
    T value = T();
    cudaMemcpy(&value, pointer, sizeof value, cudaMemcpyDefault);
    return value;
}

// Prints numbers from any kind of memory.
template <class T> void print_array(const char *label, const T *data, int n, double tolerance = 0) {
    T *copy = new T[n];
    cudaMemcpy(copy, data, n * sizeof(T), cudaMemcpyDefault);
    print_label(label, tolerance);
    for (int i = 0; i < n; i++)
        print_real((double)copy[i], tolerance);
    printf("\n");
    fflush(stdout);
    delete[] copy;
}

// A device array of small whole numbers, with which sums and products are exact in any order.
template <class T> struct Numbers {
    T *data;

    explicit Numbers(int n, int salt = 0) {
        T *host = new T[n];
        for (int i = 0; i < n; i++)
            host[i] = (T)((i * i * 7 + i * 3 + salt * 5) % 17 - 8);
        cudaMalloc(&data, n * sizeof(T));
        cudaMemcpy(data, host, n * sizeof(T), cudaMemcpyHostToDevice);
        delete[] host;
    }
    Numbers(const Numbers &) = delete;
    ~Numbers() {
        cudaFree(data);
    }
    operator T *() const {
        return data;
    }
    template <class U> U *as() const {
        return (U *)data;
    }
};
