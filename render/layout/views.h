/* The views: which panels each has, and what is said above and below them. */
#pragma once

#include "layout/page.h"

/* Lays the subject out on an empty page, as its options stand. */
void fw_lay_out(fw_page *page);
