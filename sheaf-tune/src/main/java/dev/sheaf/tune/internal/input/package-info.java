/** Finds files, groups the parts of one log, and turns each into lines. */
@NullMarked
package dev.sheaf.tune.internal.input;

import org.jspecify.annotations.NullMarked;
