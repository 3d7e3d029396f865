/* A frame of a JVM's thread dump, in any of its forms. */
#pragma once

#include "read/formats/dumps/series.h"

/* Pushes `java.base/java.io.File.list(File.java:17)`, or `demo.Till.sum(int) @bci=5, line=9`. */
void fw_dump_push_java_frame(fw_dump_series *series, fw_slice text);

/* In `java_json.c`: what `jcmd PID Thread.dump_to_file -format=json` writes. */
void fw_dump_read_java_json(fw_dump_series *series, int runnable);
