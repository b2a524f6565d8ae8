/* The largest value in each row. A maximum never rounds, so it must be exact. */
#include "reference.h"

#include <float.h>
#include <math.h>

enum { THREADS = 128, DAYS = 365, HOURS = 24 };

static Case *new_case(Suite *suite, int rows, int columns, const char *values) {
    Case *c = case_new(suite, "rows = %d, columns = %d, %s", rows, columns, values);
    case_integer(c, "rows", rows);
    case_integer(c, "columns", columns);
    return c;
}

static double *expect_maxima(Case *c, const float *in, int rows, int columns) {
    double *expected = case_output(c, "d_maxima", shape_1d(rows), EXACT);
    for (int row = 0; row < rows; row++) {
        expected[row] = in[row * columns];
        for (int i = 1; i < columns; i++)
            expected[row] = fmax(expected[row], in[row * columns + i]);
    }
    return expected;
}

static void note_first_day(Case *c, void *data) {
    const double *high = data;
    case_note(c, "the high on 1 January is given as %.1f degrees, and was %.1f",
              case_result(c, "d_maxima")[0], *high);
}

/* Hourly temperatures from 1 January, in a place with hard winters. */
static void add_year(Suite *suite) {
    Case *c = new_case(suite, DAYS, HOURS, "a year");
    float *in = case_input(c, "d_in", shape_2d(HOURS, DAYS));
    for (int day = 0; day < DAYS; day++) {
        double mean = 2 - 18 * cos(2 * M_PI * day / DAYS) + case_random(c, -3, 3);
        for (int hour = 0; hour < HOURS; hour++)
            in[day * HOURS + hour] = (float)(mean - 4 * cos(2 * M_PI * (hour - 3) / HOURS));
    }
    case_after(c, note_first_day, expect_maxima(c, in, DAYS, HOURS));
}

/* Values from `low` to `high`. The winner is last in row 0, first in row 1, and then anywhere. */
static Case *add_case(Suite *suite, int rows, int columns, double low, double high,
                      const char *values) {
    Case *c = new_case(suite, rows, columns, values);
    float *in = case_input(c, "d_in", shape_2d(columns, rows));
    double middle = (low + high) / 2;
    for (int row = 0; row < rows; row++) {
        for (int i = 0; i < columns; i++)
            in[row * columns + i] = (float)case_random(c, low, middle);
        int64_t winner = row == 0 ? columns - 1 : 0;
        if (row > 1)
            winner = case_random_integer(c, 0, columns - 1);
        in[row * columns + winner] = (float)case_random(c, middle, high);
    }
    expect_maxima(c, in, rows, columns);
    return c;
}

static Case *add_winter(Suite *suite, int rows, int columns) {
    return add_case(suite, rows, columns, -40, -1, "winter");
}

void lesson_cases(Suite *suite) {
    add_year(suite);
    case_is_control(add_case(suite, 30, HOURS, 10, 35, "summer"));
    case_is_control(add_case(suite, 30, HOURS, -19, 21, "spring"));
    add_winter(suite, 1, 1);
    add_winter(suite, 3, THREADS - 1);
    case_is_control(add_winter(suite, 3, THREADS));
    case_is_control(add_winter(suite, 3, THREADS + 1));
    int rows = suite_size(suite, 11, 41);
    add_winter(suite, rows, suite_size(suite, 33, 95));
    add_case(suite, 3, 7, -FLT_MAX, -FLT_MAX, "the lowest float");
    case_is_control(add_winter(suite, 3, suite_long_side(suite)));
    /* Large for a block a row. */
    add_winter(suite, suite_large(suite, MOST_IF_HEAVY) / THREADS, THREADS - 3);
}
