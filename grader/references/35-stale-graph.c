/* A fire that spreads to the four neighbours of each cell. Burning cells count the steps, so no two
 * steps look alike. */
#include "reference.h"

#include <math.h>
#include <string.h>

enum { SIDE = 16, BARE = -1, TREE = 0 };

/* Trees with clearings. One fire starts in the middle, and others at about one cell in `spacing`,
 * if that is not zero. */
static const int *draw_forest(Case *c, int width, int height, int spacing) {
    int *forest = case_input(c, "d_forest", shape_2d(width, height));
    for (int i = 0; i < width * height; i++) {
        forest[i] = case_random(c, 0, 1) < 0.15 ? BARE : TREE;
        if (spacing && case_random_integer(c, 1, spacing) == 1)
            forest[i] = (int)case_random_integer(c, 1, 3);
    }
    int *middle = forest + height / 2 * width + width / 2;
    *middle = 1;
    /* So that it always has a tree to spread to. */
    if (width > 1)
        middle[-1] = TREE;
    return forest;
}

/* Both grids have a border that never burns. */
static void spread(const int *now, int *next, int width, int height) {
    int pitch = width + 2;
    for (int y = 1; y <= height; y++) {
        for (int i = y * pitch + 1; i <= y * pitch + width; i++) {
            bool near_fire =
                now[i - 1] > 0 || now[i + 1] > 0 || now[i - pitch] > 0 || now[i + pitch] > 0;
            next[i] = now[i] + (now[i] > 0 || (now[i] == TREE && near_fire));
        }
    }
}

static double oldest_fire(const double *forest, size_t cells) {
    double oldest = 0;
    for (size_t i = 0; i < cells; i++)
        oldest = fmax(oldest, forest[i]);
    return oldest;
}

typedef struct {
    size_t cells;
    double oldest;
} Fire;

static void note_age(Case *c, void *data) {
    const Fire *fire = data;
    case_note(c, "the oldest fire has the age %.0f, and should have %.0f",
              oldest_fire(case_result(c, "d_forest"), fire->cells), fire->oldest);
}

static Case *add_case(Suite *suite, int width, int height, int steps, int spacing) {
    Case *c = case_new(suite, "forest %d x %d, steps = %d", width, height, steps);
    const int *forest = draw_forest(c, width, height, spacing);
    case_integer(c, "width", width);
    case_integer(c, "height", height);
    case_integer(c, "steps", steps);

    int pitch = width + 2;
    size_t cells = (size_t)pitch * (height + 2);
    int *grids[2] = {case_alloc(c, cells, sizeof(int)), case_alloc(c, cells, sizeof(int))};
    for (int y = 0; y < height; y++)
        memcpy(grids[0] + (y + 1) * pitch + 1, forest + y * width, width * sizeof(int));
    for (int step = 0; step < steps; step++)
        spread(grids[step % 2], grids[1 - step % 2], width, height);

    double *expected = case_output(c, "d_forest", shape_2d(width, height), EXACT);
    for (int y = 0; y < height; y++)
        for (int x = 0; x < width; x++)
            expected[y * width + x] = grids[steps % 2][(y + 1) * pitch + x + 1];

    Fire *fire = case_alloc(c, 1, sizeof *fire);
    fire->cells = (size_t)width * height;
    fire->oldest = oldest_fire(expected, fire->cells);
    case_after(c, note_age, fire);
    return c;
}

void lesson_cases(Suite *suite) {
    add_case(suite, 4 * SIDE, 2 * SIDE, 25, 0);
    case_is_control(add_case(suite, 1, 1, 1, 0));
    case_is_control(add_case(suite, SIDE, SIDE, 1, 20));
    add_case(suite, SIDE + 1, SIDE - 1, 2, 20);
    add_case(suite, SIDE - 1, SIDE + 1, 3, 20);
    int width = suite_size(suite, 49, 63), height = suite_size(suite, 35, 47);
    add_case(suite, width, height, suite_size(suite, 9, 19) + 1, 200);
    add_case(suite, 7, 5, suite_size(suite, 101, 149), 0);
    case_is_control(add_case(suite, suite_long_side(suite), 2, 1, 20));
    case_is_control(add_case(suite, 2, suite_long_side(suite), 1, 20));
    Shape large = suite_large_shape(suite, MOST_IF_HEAVY);
    add_case(suite, (int)large.width, (int)large.height, 2, 20);
}
