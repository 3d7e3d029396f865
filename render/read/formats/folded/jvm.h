/* Methods of a class that is spelled as in a descriptor, whose ";" ends no frame: "La/B;::run". */
#pragma once

#include "base/slice.h"

/* Whether `text` starts with such a method. */
bool fw_folded_starts_method(fw_slice text);

/* The size of the frame of the method that `stack` starts with. */
size_t fw_folded_method_size(fw_slice stack);
