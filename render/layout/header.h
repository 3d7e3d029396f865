/* The words around a graph, which let it be read where nobody can hover. */
#pragma once

#include "layout/page.h"

/* Title, totals and legend, unless the picture is bare. */
void fw_add_header(fw_page *page);

/* A small line of explanation. */
void fw_add_remark(fw_page *page, const char *text);
