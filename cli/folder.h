/* The folder that `report` fills. */
#pragma once

#include "arguments.h"

/* Checks -o before any input is read, so that a mistake costs nothing. It creates nothing. */
exit_status folder_plan(const arguments *given);

/*
 * Writes each file that the document has a part for, and removes the others of an earlier report.
 * Nothing changes unless all can be written.
 */
exit_status folder_fill(const arguments *given, const fw_document *document);
