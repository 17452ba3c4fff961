/** Reads a set of logs, and joins GC logs to the executors and tasks that they belong to. */
@NullMarked
package dev.sheaf.tune.internal.job;

import org.jspecify.annotations.NullMarked;
