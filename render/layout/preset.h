/* The page settings that follow from where a picture will be read, and from each other. */
#pragma once

#include "base/messages.h"
#include "layout/settings.h"

/* `settings` with all that was left open filled in: sizes, margin, scale and theme. */
fw_page_settings fw_page_settle(fw_page_settings settings);

/* That theme alone. */
fw_theme fw_page_theme(const fw_page_settings *settings);

/* Replaces the font with the family that is installed, or with a warning by the bundled one. */
bool fw_page_choose_font(fw_page_settings *settings, const fw_messages *messages, fw_error **error);
