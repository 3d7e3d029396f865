/* The start of the PDF: its title, the verdict or the hot spots, and the headline figures. */
#pragma once

#include "document/document.h"
#include "document/pager.h"

void fw_add_overview(fw_pager *pager, const fw_document *document);
