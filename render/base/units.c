#include "base/units.h"

#include <glib.h>
#include <math.h>
#include <string.h>

/* "12.50" for 1250 and 2 decimals. */
static fw_figure write_digits(unsigned long long number, int decimals)
{
    char digits[sizeof(fw_figure)];
    char *const end = digits + sizeof digits;
    char *at = end;
    for (int place = 0; number > 0 || place <= decimals; place++, number /= 10) {
        if (place == decimals && place > 0)
            *--at = '.';
        *--at = (char)('0' + number % 10);
    }
    fw_figure figure = {{0}};
    memcpy(figure.text, at, (size_t)(end - at));
    return figure;
}

/* As printf's %.Nf, which is slow enough to be left only what is huge or very near a tie. */
static fw_figure fixed(double number, int decimals)
{
    static const double powers[] = {1, 1e1, 1e2, 1e3, 1e4, 1e5, 1e6, 1e7, 1e8, 1e9};
    double shifted = number * powers[decimals];
    if (shifted >= 0 && shifted < 1e12 && fabs(shifted - floor(shifted) - 0.5) > 1e-3)
        return write_digits((unsigned long long)llround(shifted), decimals);

    const char format[] = {'%', '.', (char)('0' + decimals), 'f', '\0'};
    fw_figure figure;
    g_ascii_formatd(figure.text, sizeof figure.text, format, number);
    return figure;
}

static fw_figure without_trailing_zeros(fw_figure figure)
{
    if (!strchr(figure.text, '.'))
        return figure;
    char *end = figure.text + strlen(figure.text);
    while (end[-1] == '0')
        end--;
    end[end[-1] == '.' ? -1 : 0] = '\0';
    return figure;
}

static fw_figure with_separators(fw_figure plain)
{
    size_t digits = strcspn(plain.text, ".");
    fw_figure figure = {{0}};
    size_t size = 0;
    for (size_t i = 0; plain.text[i]; i++) {
        if (i > 0 && i < digits && (digits - i) % 3 == 0)
            figure.text[size++] = ',';
        figure.text[size++] = plain.text[i];
    }
    return figure;
}

static fw_figure with_suffix(fw_figure figure, const char *suffix)
{
    g_strlcat(figure.text, suffix, sizeof figure.text);
    return figure;
}

static fw_figure signed_like(double value, fw_figure size)
{
    return value < 0 ? with_suffix((fw_figure){"-"}, size.text) : size;
}

static fw_figure format_count(double count)
{
    if (count >= 1e21 || (count > 0 && count < 1e-6)) {
        fw_figure figure;
        g_ascii_formatd(figure.text, sizeof figure.text, "%.4g", count);
        return figure;
    }
    /* Three decimals, and as many more as a small fraction needs to show three digits. */
    int decimals = count > 0 && count < 0.1 ? 2 - (int)floor(log10(count)) : 3;
    return with_separators(without_trailing_zeros(fixed(count, decimals)));
}

/* 352.50 keeps both decimals, so that a column lines up; 250.00 loses both. */
static fw_figure scaled(double number, int decimals, const char *suffix)
{
    fw_figure figure = fixed(number, decimals);
    fw_figure whole = without_trailing_zeros(figure);
    return with_suffix(strchr(whole.text, '.') ? figure : whole, suffix);
}

static fw_figure format_long_time(double seconds)
{
    if (seconds >= 1e15)
        return with_suffix(format_count(floor(seconds / 3600)), "h");

    long long whole = (long long)MAX(seconds, 60);
    fw_figure figure;
    if (whole < 3600)
        g_snprintf(figure.text, sizeof figure.text, "%lldm%llds", whole / 60, whole % 60);
    else
        g_snprintf(figure.text, sizeof figure.text, "%lldh%lldm%llds", whole / 3600,
                   whole / 60 % 60, whole % 60);
    return figure;
}

static fw_figure format_time(double nanoseconds)
{
    /* Each unit ends where its figure would round up to the next. */
    if (nanoseconds < 999.995)
        return scaled(nanoseconds, 2, " ns");
    if (nanoseconds < 999.995e3)
        return scaled(nanoseconds / 1e3, 2, " µs");
    if (nanoseconds < 999.995e6)
        return scaled(nanoseconds / 1e6, 2, " ms");
    if (nanoseconds < 59.995e9)
        return scaled(nanoseconds / 1e9, 2, " s");
    return format_long_time(nanoseconds / 1e9);
}

static fw_figure format_bytes(double bytes)
{
    static const char *const suffixes[] = {" B", " KiB", " MiB", " GiB", " TiB", " PiB", " EiB"};
    double number = bytes;
    for (size_t i = 0; i < G_N_ELEMENTS(suffixes); i++) {
        if (number < 1023.95)
            return scaled(number, 1, suffixes[i]);
        number /= 1024;
    }
    return with_suffix(format_count(bytes), " B");
}

fw_figure fw_format_count(double count)
{
    return signed_like(count, format_count(fabs(count)));
}

fw_figure fw_format_value(double value, fw_unit unit)
{
    switch (unit) {
    case FW_UNIT_NANOSECONDS:
        return signed_like(value, format_time(fabs(value)));
    case FW_UNIT_BYTES:
        return signed_like(value, format_bytes(fabs(value)));
    case FW_UNIT_COUNT:
        break;
    }
    return fw_format_count(value);
}

fw_figure fw_format_share(double part, double whole, int decimals)
{
    /* Multiplying first rounds as flamegraph.pl does, but overflows on the largest weights. */
    double percent = isfinite(100 * part) ? 100 * part / whole : 100 * (part / whole);
    return with_suffix(fixed(whole != 0 ? percent : 0, decimals), "%");
}

fw_figure fw_format_decimal(double number)
{
    unsigned long long digits = (unsigned long long)llround(fabs(number) * 100);
    int decimals = 2;
    for (; decimals > 0 && digits % 10 == 0; decimals--)
        digits /= 10;
    return signed_like(digits > 0 ? number : 0, write_digits(digits, decimals));
}

char *fw_format_exactly(double number)
{
    if (number == floor(number))
        return g_strdup_printf("%.0f", number);

    /* Fifteen digits give 0.1 and not 0.10000000000000001; seventeen always suffice. */
    char text[400];
    int whole_digits = (int)floor(log10(fabs(number))) + 1;
    for (int digits = 15;; digits++) {
        g_autofree char *format = g_strdup_printf("%%.%df", MAX(digits - whole_digits, 1));
        if (g_ascii_strtod(g_ascii_formatd(text, sizeof text, format, number), NULL) == number)
            break;
    }
    size_t size = strlen(text);
    while (text[size - 1] == '0')
        size--;
    return g_strndup(text, size);
}

const char *fw_unit_name(fw_unit unit)
{
    static const char *const names[] = {
        [FW_UNIT_COUNT] = "count",
        [FW_UNIT_NANOSECONDS] = "nanoseconds",
        [FW_UNIT_BYTES] = "bytes",
    };
    return names[unit];
}
