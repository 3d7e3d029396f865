/*
 * What a side file may put in markup. A graph gets passed around, so nothing in it may run code or
 * fetch anything unasked. Each returns NULL if all is well, or else the reason for a refusal.
 */
#pragma once

const char *fw_link_objection(const char *link);
const char *fw_attribute_objection(const char *name, const char *value);
