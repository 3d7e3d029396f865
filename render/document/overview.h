/* The start of the PDF: its title, the verdict, the headline figures and the heaviest functions. */
#pragma once

#include "document/document.h"
#include "document/pager.h"

void fw_add_overview(fw_pager *pager, const fw_document *document);
