/**
 * Builds objects whose parts are not ready yet: cycles, deferred values, and hooks in Java's order.
 */
@NullMarked
package dev.sheaf.internal.cycle;

import org.jspecify.annotations.NullMarked;
