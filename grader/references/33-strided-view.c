/* A bias and a rectifier, over views of every kind: transposed, sliced and repeated. */
#include "reference.h"

#include <float.h>
#include <math.h>

enum { THREADS = 256 };

/* The view shows a bright disc, on a ground that the rectifier sometimes cuts off. Its memory ends
 * with its last element, and any gaps hold other values. */
static const float *draw_view(Case *c, int rows, int columns, int row_stride, int column_stride) {
    int span = (rows - 1) * row_stride + (columns - 1) * column_stride + 1;
    float *in = case_input(c, "d_in", shape_1d(span));
    for (int i = 0; i < span; i++)
        in[i] = (float)case_random(c, 3, 4);
    for (int y = 0; y < rows; y++) {
        for (int x = 0; x < columns; x++) {
            bool on_disc = hypot((x + 0.5) / columns - 0.4, (y + 0.5) / rows - 0.5) < 0.3;
            in[y * row_stride + x * column_stride] =
                (float)((on_disc ? 2 : 0.3) + case_random(c, -0.4, 0.4));
        }
    }
    in[0] = (float)case_random(c, 1, 2); /* so that no result is all zeros */
    return in;
}

static Case *add_case(Suite *suite, int rows, int columns, int row_stride, int column_stride) {
    Case *c = case_new(suite, "rows = %d, columns = %d, strides %d and %d", rows, columns,
                       row_stride, column_stride);
    const float *in = draw_view(c, rows, columns, row_stride, column_stride);
    float *bias = case_input(c, "d_bias", shape_1d(columns));
    case_integer(c, "rows", rows);
    case_integer(c, "columns", columns);
    case_integer(c, "row_stride", row_stride);
    case_integer(c, "column_stride", column_stride);
    for (int x = 0; x < columns; x++)
        bias[x] = (float)case_random(c, -0.2, 0.2);

    /* One addition, so one rounding. */
    double *expected =
        case_output(c, "d_out", shape_2d(columns, rows), (Tolerance){.relative = FLT_EPSILON});
    for (int y = 0; y < rows; y++)
        for (int x = 0; x < columns; x++)
            expected[y * columns + x] =
                fmax((double)in[y * row_stride + x * column_stride] + bias[x], 0);
    return c;
}

static Case *add_transposed(Suite *suite, int rows, int columns) {
    return add_case(suite, rows, columns, 1, rows);
}

void lesson_cases(Suite *suite) {
    add_transposed(suite, 24, 64);
    case_is_control(add_case(suite, 24, 64, 64, 1));
    case_is_control(add_transposed(suite, 1, 1));
    add_transposed(suite, 2, 3);
    add_transposed(suite, 16, THREADS / 16);
    add_transposed(suite, 15, (THREADS - 1) / 15);
    case_is_control(add_transposed(suite, THREADS + 1, 1));

    int rows = suite_size(suite, 19, 29), columns = suite_size(suite, 31, 45);
    add_transposed(suite, rows, columns);
    /* Some of the columns; every third one; and some of the rows of a transpose. */
    case_is_control(add_case(suite, rows, columns, columns + 5, 1));
    case_is_control(add_case(suite, rows, columns, 3 * columns, 3));
    case_is_control(add_case(suite, rows, columns, 1, rows + 4));
    /* One row repeated, and one column. The last two span just as many floats as they have
     * elements. */
    case_is_control(add_case(suite, rows, columns, 0, 1));
    case_is_control(add_case(suite, rows, columns, columns, 0));
    add_case(suite, 3, 5, 7, 0);
    add_case(suite, 3, 5, 3, 2);

    add_transposed(suite, 3, suite_long_side(suite));
    add_transposed(suite, suite_long_side(suite), 3);
    Shape large = suite_large_shape(suite, MOST_IF_LIGHT);
    add_transposed(suite, (int)large.height, (int)large.width);
}
