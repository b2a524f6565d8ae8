/* The softmax of each row, where a logit of minus infinity rules a word out. */
#include "reference.h"

#include <float.h>
#include <math.h>

enum { SLICE = 256, FEW = 5, USUAL_LEVEL = 120 };

/* Which words are left. The starter needs one in every slice, which only the first two promise. */
typedef enum { KEEP_ALL, KEEP_EVEN, KEEP_FEW, KEEP_FIRST, KEEP_LAST } Mask;

static bool is_kept(Mask mask, int x, int columns) {
    return mask == KEEP_ALL || (mask == KEEP_EVEN && x % 2 == 0) ||
           (mask == KEEP_FIRST && x < SLICE) || (mask == KEEP_LAST && x >= columns - FEW);
}

/* Rows lie far below zero, near it and far above. Every fourth has logits so far apart that only
 * the true maximum will do. */
static void draw_row(Case *c, float *row, int number, int columns, Mask mask, double level) {
    double centres[] = {-level, 0, level, 0}, centre = centres[number % 4];
    double spread = number % 4 == 3 ? USUAL_LEVEL / 2.0 : 2;
    for (int x = 0; x < columns; x++)
        row[x] = is_kept(mask, x, columns) ? (float)(centre + case_random(c, -spread, spread))
                                           : -INFINITY;
    for (int k = 0; mask == KEEP_FEW && k < FEW; k++)
        row[case_random_integer(c, 0, columns - 1)] =
            (float)(centre + case_random(c, -spread, spread));
}

static void softmax_row(const float *row, double *expected, int columns) {
    double top = -INFINITY, sum = 0;
    for (int x = 0; x < columns; x++)
        top = fmax(top, row[x]);
    for (int x = 0; x < columns; x++) {
        expected[x] = exp(row[x] - top);
        sum += expected[x];
    }
    for (int x = 0; x < columns; x++)
        expected[x] /= sum;
}

static Case *add_case(Suite *suite, int rows, int columns, Mask mask, double level) {
    static const char *const names[] = {"no mask", "odd words masked", "a few words left",
                                        "the end masked", "the start masked"};
    Case *c = case_new(suite, "rows = %d, columns = %d, %s", rows, columns, names[mask]);
    float *logits = case_input(c, "d_logits", shape_2d(columns, rows));
    case_integer(c, "rows", rows);
    case_integer(c, "columns", columns);

    /* The sum costs at most a rounding for each term. An exponent may be rounded at the size of the
     * logits, twice above the line and twice below, and __expf costs under 20 epsilons each time.
     * What is too small for a normal float may be zero. */
    Tolerance tolerance = {.absolute = FLT_MIN,
                           .relative = (columns + 2.0 * USUAL_LEVEL + 64) * FLT_EPSILON};
    double *expected = case_output(c, "d_out", shape_2d(columns, rows), tolerance);
    for (int y = 0; y < rows; y++) {
        size_t start = (size_t)y * columns;
        draw_row(c, logits + start, y, columns, mask, level);
        softmax_row(logits + start, expected + start, columns);
    }
    return c;
}

void lesson_cases(Suite *suite) {
    /* Nearly half of these rows have no word in their second slice. The other cases with KEEP_FEW
     * have more slices than words. */
    add_case(suite, 48, 300, KEEP_FEW, USUAL_LEVEL);
    add_case(suite, 4, suite_size(suite, 2501, 3501), KEEP_FEW, USUAL_LEVEL);
    case_is_control(add_case(suite, 1, 1, KEEP_ALL, USUAL_LEVEL));
    case_is_control(add_case(suite, 4, SLICE - 1, KEEP_LAST, USUAL_LEVEL));
    case_is_control(add_case(suite, 4, suite_size(suite, 1101, 1301), KEEP_ALL, USUAL_LEVEL));
    case_is_control(add_case(suite, 5, suite_size(suite, 601, 999), KEEP_EVEN, USUAL_LEVEL));
    add_case(suite, 3, SLICE + 1, KEEP_FIRST, USUAL_LEVEL);
    add_case(suite, 7, 2 * SLICE, KEEP_LAST, USUAL_LEVEL);
    /* No stand-in for minus infinity is lower. Such logits are all equal, so nothing rounds. */
    add_case(suite, 3, suite_size(suite, 1601, 1999), KEEP_FEW, FLT_MAX);
    /* A real vocabulary. With four rows, the rules let one warp make five passes along each. */
    add_case(suite, 4, suite_size(suite, 40001, 41001), KEEP_LAST, USUAL_LEVEL);
    /* More rows than a fixed grid has blocks, yet few enough to simulate a large block for each. */
    case_is_control(add_case(suite, suite_size(suite, 1101, 1301), 3, KEEP_EVEN, USUAL_LEVEL));
    Shape large = suite_large_shape(suite, MOST_IF_HEAVY);
    add_case(suite, (int)large.height, (int)large.width, KEEP_LAST, USUAL_LEVEL);
}
