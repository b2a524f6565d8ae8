/* Instructions that work on registers alone. */
#include "machine/decoder.h"

#include "machine/operations.h"

#include <string.h>

static Form take_form(Decoder *decoder) {
    Form form = {.type = take_type(decoder)};
    form.source = take_type(decoder);
    int rounding = take_modifier(decoder, ROUNDINGS " rni rzi rmi rpi");
    form.rounding = rounding < 0 ? TO_NEAREST : (Rounding)(rounding % 4);
    form.is_integral = rounding >= 4;
    form.flushes = take_modifier(decoder, "ftz") >= 0;
    form.saturates = take_modifier(decoder, "sat") >= 0;
    form.rectifies = take_modifier(decoder, "relu") >= 0;
    return form;
}

static Type type_for(char letter, Form form) {
    if (letter == 'w' && form.variant == WHOLE_PRODUCT)
        return form.type + 1;
    return letter == 's' ? form.source : letter == 'u' ? U32 : letter == 'p' ? PRED : form.type;
}

/* Gives how many there are. */
static unsigned take_sources(Decoder *decoder, const char *signature, Form form, Place *sources) {
    unsigned count = 0;
    for (const char *letter = signature + 1; *letter; letter++, count++)
        sources[count] =
            source_of(decoder, operand_at(decoder, count + 1), type_for(*letter, form));
    return count;
}

static void emit_plain(Decoder *decoder, const char *name, Form form) {
    Place sources[MOST_SOURCES];
    unsigned count =
        take_sources(decoder, operation_named(name, strlen(name))->signature, form, sources);
    require(decoder, decoder->instruction->operand_count == count + 1);
    emit_compute(decoder, name, form, result_of(decoder, operand_at(decoder, 0)), count, sources);
}

static void decode_convert(Decoder *decoder, Form form) {
    bool is_pair = form.type == F16X2 || form.type == BF16X2;
    if (is_pair)
        form.type = form.type == F16X2 ? F16 : BF16;
    require(decoder, form.source > PRED && form.source != F16X2 && form.source != BF16X2);
    emit_plain(decoder,
               is_pair                      ? ".to_pair"
               : type_is_float(form.source) ? ".from_float"
                                            : ".from_integer",
               form);
}

/* setp p|q, a, b, c. For a pair of halves q compares the upper ones; otherwise it is the opposite.
 */
static void decode_compare(Decoder *decoder, Form form) {
    static const char *const combiners[] = {"and", "or", "xor"};
    int comparison = take_modifier(decoder, COMPARISONS),
        combiner = take_modifier(decoder, "and or xor");
    require(decoder, comparison >= 0 && (comparison < LO || !type_is_float(form.type)));
    form.variant = (uint8_t)comparison;
    const Operand *results = operand_at(decoder, 0);
    if (combiner < 0 && results->kind != OPERAND_LIST) {
        emit_plain(decoder, ".compare", form);
        return;
    }
    Place sources[2], answers[] = {temporary(decoder, false), temporary(decoder, false)};
    take_sources(decoder, "ptt", form, sources);
    bool is_pair = form.type == F16X2 || form.type == BF16X2;
    if (is_pair)
        form.type = form.type == F16X2 ? F16 : BF16;
    emit_compute(decoder, ".compare", form, answers[0], 2, sources);
    for (int i = 0; is_pair && i < 2; i++) {
        Place upper = temporary(decoder, false);
        emit_compute(decoder, ".unpack", (Form){.type = B16, .variant = 1}, upper, 1, &sources[i]);
        sources[i] = upper;
    }
    const Form logic = {.type = PRED};
    if (is_pair)
        emit_compute(decoder, ".compare", form, answers[1], 2, sources);
    else
        emit_compute(decoder, "not", logic, answers[1], 1, answers);
    for (int i = 0; combiner >= 0 && i < 2; i++)
        emit_compute(decoder, combiners[combiner], logic, answers[i], 2,
                     (Place[]){answers[i], source_of(decoder, operand_at(decoder, 3), PRED)});
    for (int i = 0; i < 2; i++)
        emit_compute(decoder, "mov", logic, result_of(decoder, operand_item(results, i)), 1,
                     &answers[i]);
}

/* The new carry is found first, since the result may be one of the sources. */
static void decode_carrying(Decoder *decoder, const char *name, Form form, bool takes_carry,
                            bool gives_carry) {
    Place sources[3], carry = temporary(decoder, false);
    take_sources(decoder, "ttt", form, sources);
    sources[2] = takes_carry ? decoder->carry : constant(decoder, 0, false);
    if (gives_carry)
        emit_compute(decoder, name, (Form){.type = form.type, .variant = 1}, carry, 3, sources);
    emit_compute(decoder, name, form, result_of(decoder, operand_at(decoder, 0)), 3, sources);
    if (gives_carry)
        emit_compute(decoder, "mov", (Form){.type = U32}, decoder->carry, 1, &carry);
}

/* mov between a register and a list of its parts. */
static void decode_packing(Decoder *decoder, Type type, const Operand *parts, bool unpacks) {
    unsigned count = (unsigned)parts->count;
    if (!require(decoder, (count == 2 || count == 4) && type >= B16 && type <= B64 &&
                              type_bytes(type) >= count))
        return;
    Form form = {.type = type - count / 2, .variant = (uint8_t)count};
    Place sources[4];
    for (unsigned i = 0; i < (unpacks ? 1 : count); i++)
        sources[i] =
            source_of(decoder, operand_item(operand_at(decoder, 1), i), unpacks ? type : form.type);
    if (!unpacks)
        emit_compute(decoder, ".pack", form, result_of(decoder, operand_at(decoder, 0)), count,
                     sources);
    for (form.variant = 0; unpacks && form.variant < count; form.variant++)
        emit_compute(decoder, ".unpack", form, result_of(decoder, &parts->items[form.variant]), 1,
                     sources);
}

/* Both sources must be of one type, with no selectors. */
static void decode_differences(Decoder *decoder, Form form, bool of_halves) {
    require(decoder, take_type(decoder) == form.source && !form.saturates);
    form.variant =
        (take_modifier(decoder, "add") < 0 ? 0 : VIDEO_ADDS) | (of_halves ? VIDEO_OF_HALVES : 0);
    emit_plain(decoder, ".differences", form);
}

static bool is(const char *list, const char *name, size_t length) {
    return word_index(list, name, length) >= 0;
}

bool decode_arithmetic(Decoder *decoder, const char *name, size_t length) {
    Form form = take_form(decoder);
    const Operation *operation = operation_named(name, length);
    const Operand *first = operand_at(decoder, 0), *second = operand_at(decoder, 1);
    bool gives_carry = is("add sub addc subc", name, length) && take_modifier(decoder, "cc") >= 0;
    if (is("cvt", name, length)) {
        decode_convert(decoder, form);
    } else if (is("setp", name, length)) {
        decode_compare(decoder, form);
    } else if (is("vabsdiff2 vabsdiff4", name, length)) {
        decode_differences(decoder, form, name[length - 1] == '2');
    } else if (gives_carry || is("addc subc", name, length)) {
        decode_carrying(decoder, name[0] == 'a' ? ".addc" : ".subc", form, length == 4,
                        gives_carry);
    } else if (is("mov", name, length) &&
               (first->kind == OPERAND_LIST || second->kind == OPERAND_LIST)) {
        bool unpacks = first->kind == OPERAND_LIST;
        decode_packing(decoder, form.type, unpacks ? first : second, unpacks);
    } else if (operation) {
        int variant = operation->variants ? take_modifier(decoder, operation->variants) : 0;
        form.variant = variant < 0 ? 0 : (uint8_t)variant;
        if (is("shf", name, length) && take_modifier(decoder, "wrap clamp") == 1)
            form.variant |= 2;
        emit_plain(decoder, operation->name, form);
        note_frame_address(decoder, operation->name);
    } else {
        return false;
    }
    return true;
}
