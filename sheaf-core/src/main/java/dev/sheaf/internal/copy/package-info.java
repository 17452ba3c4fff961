/** Copies a graph of objects with no bytes in between. */
@NullMarked
package dev.sheaf.internal.copy;

import org.jspecify.annotations.NullMarked;
