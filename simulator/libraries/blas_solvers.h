/* LU factors and inverses of a batch of small matrices, as a part of blas_template.h. */
#pragma once

static bool use_integers(BlasCall *call, const int *integers, long count, BlasUse use) {
    return sim_blas_range(
        call, (SimRange){integers, sizeof *integers, count, 1, count, SIM_INTEGERS}, use);
}

static void swap_rows(Element *a, int n, long lda, int one, int other) {
    for (long column = 0; column < n; column++) {
        Element kept = a[one + column * lda];
        a[one + column * lda] = a[other + column * lda];
        a[other + column * lda] = kept;
    }
}

static void subtract_product(Element *from, const Element *left, const Element *right) {
    *from = element_of(value_of(from) - value_of(left) * value_of(right));
}

/* Gaussian elimination, with partial pivoting unless `pivots` is NULL. Gives the first column with
 * a zero pivot, counting from 1, or 0. */
static int factorise(Element *a, int n, long lda, int *pivots) {
    int singular = 0;
    for (int k = 0; k < n; k++) {
        Element *column = a + k * lda;
        int best = k;
        for (int row = k + 1; pivots && row < n; row++)
            best = magnitude(&column[row]) > magnitude(&column[best]) ? row : best;
        if (pivots)
            pivots[k] = best + 1;
        swap_rows(a, n, lda, k, best);
        if (value_of(&column[k]) == 0) {
            singular = singular ? singular : k + 1;
            continue;
        }
        for (int row = k + 1; row < n; row++) {
            column[row] = element_of(value_of(&column[row]) / value_of(&column[k]));
            for (long right = k + 1; right < n; right++)
                subtract_product(&a[row + right * lda], &column[row], &a[k + right * lda]);
        }
    }
    return singular;
}

cublasStatus_t CUBLAS(getrfBatched)(cublasHandle_t handle, int n, Element *const a[], int lda,
                                    int *pivots, int *infos, int batch) {
    BlasCall call = BEGIN(handle);
    if (sim_blas_at_least(&call, "n", n, 0) && sim_blas_leading(&call, "lda", lda, n) &&
        sim_blas_at_least(&call, "the batch", batch, 0) && n &&
        sim_blas_pointers(&call, a, batch)) {
        for (long item = 0; item < batch; item++) {
            Element *matrix = REACH(a)[item];
            int *own_pivots = pivots ? pivots + item * n : NULL;
            if (sim_blas_matrix(&call, matrix, n, n, lda, BLAS_UPDATE) &&
                use_integers(&call, own_pivots, pivots ? n : 0, BLAS_WRITE) &&
                use_integers(&call, infos + item, 1, BLAS_WRITE))
                *REACH(infos + item) = factorise(REACH(matrix), n, lda, REACH(own_pivots));
            sim_blas_commit(&call);
        }
    }
    return sim_blas_end(&call);
}

/* Solves for each column of the identity. Gives what `factorise` gave. */
static int invert(const Element *lu, int n, long lda, const int *pivots, Element *c, long ldc) {
    for (long column = 0; column < n; column++)
        for (int row = 0; row < n; row++)
            c[row + column * ldc] = element_of((Real)(row == column));
    for (int k = 0; pivots && k < n; k++)
        if (pivots[k] >= 1 && pivots[k] <= n)
            swap_rows(c, n, ldc, k, pivots[k] - 1);
    for (Element *x = c; x < c + n * ldc; x += ldc) {
        for (int k = 0; k < n; k++)
            for (int row = k + 1; row < n; row++)
                subtract_product(&x[row], &lu[row + k * lda], &x[k]);
        for (int k = n; k-- > 0;) {
            x[k] = element_of(value_of(&x[k]) / value_of(&lu[k + k * lda]));
            for (int row = 0; row < k; row++)
                subtract_product(&x[row], &lu[row + k * lda], &x[k]);
        }
    }
    for (int k = 0; k < n; k++)
        if (value_of(&lu[k + k * lda]) == 0)
            return k + 1;
    return 0;
}

cublasStatus_t CUBLAS(getriBatched)(cublasHandle_t handle, int n, const Element *const a[], int lda,
                                    const int *pivots, Element *const c[], int ldc, int *infos,
                                    int batch) {
    BlasCall call = BEGIN(handle);
    if (sim_blas_at_least(&call, "n", n, 0) && sim_blas_leading(&call, "lda", lda, n) &&
        sim_blas_leading(&call, "ldc", ldc, n) && sim_blas_at_least(&call, "the batch", batch, 0) &&
        n && sim_blas_pointers(&call, a, batch) && sim_blas_pointers(&call, c, batch)) {
        for (long item = 0; item < batch; item++) {
            const Element *factors = REACH(a)[item];
            Element *inverse = REACH(c)[item];
            const int *own_pivots = pivots ? pivots + item * n : NULL;
            if (sim_blas_require(&call, inverse != factors,
                                 "an inverse cannot overwrite its factors") &&
                sim_blas_matrix(&call, factors, n, n, lda, BLAS_READ) &&
                use_integers(&call, own_pivots, pivots ? n : 0, BLAS_READ) &&
                sim_blas_matrix(&call, inverse, n, n, ldc, BLAS_WRITE) &&
                use_integers(&call, infos + item, 1, BLAS_WRITE))
                *REACH(infos + item) =
                    invert(REACH(factors), n, lda, REACH(own_pivots), REACH(inverse), ldc);
            sim_blas_commit(&call);
        }
    }
    return sim_blas_end(&call);
}
