/** Reads Spark's event logs. */
@NullMarked
package dev.sheaf.tune.internal.events;

import org.jspecify.annotations.NullMarked;
