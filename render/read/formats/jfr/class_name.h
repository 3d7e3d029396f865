#pragma once

#include "base/slice.h"

/*
 * The name that Java source gives a class: "java.util.Map" for "java/util/Map", "int[]" for "[I".
 * Unless `is_raw`, a generated class loses the numbers that differ from run to run, which makes
 * "App$$Lambda" of "App$$Lambda$91+0x00007f295c009c50/1474543418". The caller frees it.
 */
GString *fw_jfr_class_name(fw_slice internal, bool is_raw);
