#include "read/formats/drawn/label.h"

#include "read/formats/drawn/drawn.h"
#include "read/reader/given_unit.h"

/* The figures start at the last " (" that a digit follows. A unit may have parentheses too. */
static bool take_figures(fw_slice *text, fw_slice *figures)
{
    for (size_t at = text->size; at-- > strlen(" (");) {
        if (g_ascii_isdigit(text->data[at]) && text->data[at - 1] == '(' &&
            text->data[at - 2] == ' ') {
            *figures = fw_slice_from(*text, at);
            text->size = at - strlen(" (");
            return true;
        }
    }
    return false;
}

bool fw_drawn_parse_label(fw_slice text, fw_drawn_label *label)
{
    fw_slice figures;
    text = fw_slice_trim(text);
    if (!fw_slice_strip_suffix(&text, "%)") || !take_figures(&text, &figures))
        return false;
    fw_slice amount = fw_slice_take_until(&figures, ", ");
    fw_slice word = fw_slice_next_word(&amount);
    char digits[64] = {0};
    for (size_t i = 0, size = 0; i < MIN(word.size, sizeof digits - 1); i++)
        if (word.data[i] != ',')
            digits[size++] = word.data[i];

    *label = (fw_drawn_label){text, .unit = fw_slice_trim(amount)};
    fw_quantity quantity;
    if (!fw_slice_to_number(fw_slice_take_until(&figures, "%"), &label->share))
        return false;
    label->share /= 100;
    if (fw_slice_to_number(fw_slice_of(digits), &label->weight))
        return true;
    if (!fw_quantity_parse(digits, &quantity) || quantity.unit != FW_UNIT_NANOSECONDS)
        return false;
    *label = (fw_drawn_label){text, fw_slice_of("ns"), quantity.amount,
                              label->share}; /* such as 1m32s */
    return true;
}

fw_quantity fw_drawn_unit(fw_slice unit)
{
    static const char *const spelled[][2] = {{"nanoseconds", "ns"},
                                             {"microseconds", "us"},
                                             {"milliseconds", "ms"},
                                             {"seconds", "s"},
                                             {"bytes", "B"}};
    g_autofree char *given = g_strndup(unit.data, unit.size);
    const char *word = given ? given : "";
    for (size_t i = 0; i < G_N_ELEMENTS(spelled); i++)
        word = g_ascii_strcasecmp(word, spelled[i][0]) == 0 ? spelled[i][1] : word;
    g_autofree char *text = g_strconcat("1", word, NULL);
    fw_quantity one;
    return fw_quantity_parse(text, &one) && one.unit != FW_UNIT_COUNT
               ? one
               : (fw_quantity){1, .unit = FW_UNIT_COUNT};
}

double fw_drawn_add_metric(fw_reader *reader, fw_slice unit)
{
    fw_measure measure = fw_measure_given(reader->settings);
    fw_quantity one = fw_drawn_unit(unit);
    if (one.unit != FW_UNIT_COUNT)
        measure = (fw_measure){one.unit == FW_UNIT_BYTES ? "bytes" : "time", one.unit,
                               FW_ROLE_WEIGHT, one.amount};
    else if (reader->settings->unit == FW_GIVEN_NONE && unit.size > 0 &&
             !fw_slice_is(unit, "samples"))
        measure = (fw_measure){fw_reader_keep(reader, unit), FW_UNIT_COUNT, FW_ROLE_WEIGHT, 1};
    fw_profile_ensure_metric(reader->profile, measure.name, measure.unit, measure.role);
    return measure.scale;
}
