#include "compile/error_words.h"

#include "compile/patterns.h"

#include <string.h>

enum { LONGEST_MESSAGE = 200 };

/* The parts of a pattern below. Its subject is the line of source, the message and then the notes,
 * each on a line of its own. */
#define SAYS "^.*\\n"
#define NOTES "[^\\n]*\\n(?s:.*)"
#define NO_CALL "no matching (?:member )?function for call to '(.*?)'"
#define ARGUMENTS_FIT "(?!(?s:.*)function not viable: no known conversion)"
#define HOST_CALL "is a host function, so device code cannot call it"
#define HOST_CALL_DETAIL "A kernel can call only functions that are marked __device__."

static const struct {
    const char *pattern, *message, *detail;
} WORDINGS[] = {
    {"^.*\\w>?\\s*(<<(?!<)[^;<\\n]{0,300},[^;\\n]{0,300}>>|<<<[^;\\n]{0,300}[^>\\s]\\s*>>?)\\s*\\(("
     "?!.*>>>)",
     "a launch takes three angle brackets on each side",
     "It is written kernel<<<grid, block>>>()."},
    {SAYS "too (few|many) execution configuration", "too \\1 values between <<< and >>>",
     "They are the grid, the block, and then optionally bytes of shared memory and a stream."},
    {SAYS "call to global function '?(.*?)'? not configured",
     "\\1 is a kernel, so it must be launched with <<<grid, block>>>"},
    {SAYS "(?|" NO_CALL NOTES
          "call to __global__ function|reference to __global__ function '(.*?)')",
     "\\1 is a kernel, so device code cannot call it", HOST_CALL_DETAIL},
    {SAYS "kernel call to non-global function '(.*)'",
     "\\1 is not __global__, so it cannot be launched"},
    {"^.*std::(min|max)\\b.*\\n.*'\\1(<.*>)?'(?s:.*)__host__", "std::\\1 " HOST_CALL,
     "Device code has its own min and max, with no std:: in front."},
    {SAYS "no matching constructor for \\w+ of '(.*?)'" NOTES "call to __host__ function from",
     "this constructor of \\1 " HOST_CALL, HOST_CALL_DETAIL},
    {SAYS "(?|" NO_CALL ARGUMENTS_FIT NOTES "call to __host__ function from|"
          "reference to __host__ function '(.*?)'|"
          "no viable overloaded '?(operator\\S+?|=)'? " NOTES "call to __host__ function from)",
     "\\1 " HOST_CALL, HOST_CALL_DETAIL},
    {SAYS "invalid operands" NOTES "function not viable: call to __host__ function from",
     "this operator " HOST_CALL, HOST_CALL_DETAIL},
    {SAYS "(?|" NO_CALL ARGUMENTS_FIT NOTES "call to __device__ function from|"
          "reference to __device__ function '(.*?)')",
     "\\1 is a __device__ function, so host code cannot call it"},
    {SAYS "reference to __host__ variable '(.*?)'",
     "\\1 is a host variable, so device code cannot use it",
     "A kernel sees its parameters, and variables that are marked __device__ or __constant__."},
    {SAYS "no matching function for call to '(cudaMalloc\\w*|cudaHostAlloc)'" NOTES
          "to 'void \\*\\*'",
     "\\1 needs the address of the pointer", "It stores the new memory's address in that pointer."},
    {SAYS NO_CALL NOTES
     "function not viable: no known conversion from ('.*?').* for (\\w+) argument",
     "no version of \\1 takes \\2 as its \\3 argument"},
    {SAYS "use of undeclared identifier '((?:FLT|DBL)_[A-Z_]+)'", "\\1 needs #include <float.h>"},
    {SAYS "use of undeclared identifier '(U?INT\\d+_M(?:AX|IN)|SIZE_MAX)'",
     "\\1 needs #include <stdint.h>"},
    {SAYS "use of overloaded operator '(.*?)' is ambiguous.*'(__half|__nv_bfloat16)'",
     "\\1 cannot mix a \\2 with another type",
     "Convert one side, with a cast or a function such as __half2float."},
    {SAYS "cannot use variable-length arrays",
     "in device code, an array's size must be a constant"},
    {SAYS "initialization is not supported for __shared__",
     "a __shared__ variable cannot have an initial value"},
    {SAYS "cannot use '(try|throw)' in", "device code has no exceptions, so it cannot use \\1"},
    {"^.*\\b((?:thread|block)Idx|(?:block|grid)Dim)\\b.*\\nno setter defined",
     "\\1 cannot be changed"},
    {SAYS "(?|call to '?(.*?)'? declared with 'error' attribute|'(\\w+).*' is unavailable): (.*)",
     "\\1: \\2"},
};

static Finding *finding_of(const char *message) {
    g_autoptr(GString) text = g_string_new(message);
    g_string_replace(text, "__sync_threads", "__syncthreads", 0);
    g_string_replace(text, "learners_main", "main", 0);
    return finding_new(FINDING_COMPILE, "%.*s%s", LONGEST_MESSAGE, text->str,
                       text->len > LONGEST_MESSAGE ? "..." : "");
}

static Finding *from_table(const Diagnostic *error) {
    g_autofree char *subject =
        g_strdup_printf("%s\n%s\n%s", error->source, error->message, error->notes->str);
    for (size_t i = 0; i < G_N_ELEMENTS(WORDINGS); i++) {
        g_autoptr(GMatchInfo) found = match_last(WORDINGS[i].pattern, subject, 0);
        if (!found)
            continue;
        g_autofree char *message = g_match_info_expand_references(found, WORDINGS[i].message, NULL);
        Finding *finding = finding_of(message);
        if (WORDINGS[i].detail)
            finding_set_detail(finding, "%s", WORDINGS[i].detail);
        return finding;
    }
    return NULL;
}

static const char *invisible_name(gunichar character) {
    if (character == 0xa0)
        return "no-break space";
    if (character == 0x200b || character == 0xfeff)
        return "zero-width space";
    if (g_unichar_isspace(character))
        return "special space";
    return g_unichar_type(character) == G_UNICODE_FORMAT ? "formatting mark" : NULL;
}

static Finding *stray_character(const Diagnostic *error) {
    const char *at = error->source + error->column;
    gunichar character = g_utf8_get_char_validated(at, -1);
    if (character < 0x80 || !g_unichar_validate(character) ||
        !matches("Unicode|<U\\+|non-ASCII", error->message))
        return NULL;
    long column = 1 + g_utf8_strlen(error->source, error->column);
    const char *name = invisible_name(character);
    Finding *finding =
        name ? finding_new(FINDING_COMPILE, "an invisible %s (U+%04X) is in column %ld", name,
                           character, column)
             : finding_new(FINDING_COMPILE, "the character %.*s (U+%04X) in column %ld is not C++",
                           (int)(g_utf8_next_char(at) - at), at, character, column);
    finding_set_detail(finding, "Such characters come with text that is pasted from a web page, a "
                                "PDF or a chat. Type the line again.");
    return finding;
}

static Finding *own_header(const SimBuild *build, const Diagnostic *error) {
    g_auto(GStrv) header = match("^'(.*)' file not found", error->message);
    if (!header || !build->entry || !strchr(error->source, '"'))
        return NULL;
    Finding *finding =
        finding_new(FINDING_COMPILE, "an answer is one file, so it cannot include %s", header[1]);
    finding_set_detail(finding, "Copy what it needs from that header into this file.");
    return finding;
}

static char *kernel_around(const SimBuild *build, const Diagnostic *error) {
    int offset = diagnostic_offset(build, error), end = 0, depth = 1;
    g_autoptr(GMatchInfo) found = match_last(
        "__global__[^;{]{0,300}?(\\w+)\\s*\\([^;{()]{0,300}\\)\\s*\\{", build->text, offset);
    if (!found || !g_match_info_fetch_pos(found, 0, NULL, &end) || end > offset)
        return NULL;
    for (; end < offset && depth > 0; end++)
        depth += (build->text[end] == '{') - (build->text[end] == '}');
    return depth > 0 ? g_match_info_fetch(found, 1) : NULL;
}

/* Clang also offers names from the C library, such as `pow` for `row`. */
static bool is_likely_meant(const SimBuild *build, const char *name) {
    g_autofree char *word = g_strdup_printf("\\b\\Q%s\\E\\b", name);
    return matches("^(cu[a-z]+[A-Z_]|CU|__|std::|atomic|make_)|Idx$|Dim$|^(warpSize|dim3|printf)$",
                   name) ||
           matches(word, build->text);
}

static Finding *undeclared(const SimBuild *build, const Diagnostic *error) {
    g_auto(GStrv) parts = match(
        "^(use of undeclared identifier '(.*?)')(?:; did you mean '(.*)'\\?)?()$", error->message);
    if (!parts || (*parts[3] && is_likely_meant(build, parts[3])))
        return NULL;
    g_autofree char *kernel = kernel_around(build, error);
    bool is_value = matches("^\\w++\\s*+[^(:\\w]", error->source + error->column);
    if (!kernel || !is_value)
        return finding_of(parts[1]);
    Finding *finding = finding_new(FINDING_COMPILE, "the kernel %s has no parameter or variable %s",
                                   kernel, parts[2]);
    finding_set_detail(finding, "A kernel cannot see the variables of the code that launches it.");
    return finding;
}

Finding *error_words(const SimBuild *build, const Diagnostic *error) {
    Finding *finding = stray_character(error);
    if (finding || (finding = own_header(build, error)) || (finding = from_table(error)) ||
        (finding = undeclared(build, error)))
        return finding;
    return finding_of(error->message);
}
