/**
 * Turns GC logs and Spark event logs into findings and advice. Start at {@link
 * dev.sheaf.tune.Tune}.
 */
@NullMarked
package dev.sheaf.tune;

import org.jspecify.annotations.NullMarked;
