/** Walks object graphs: places, identity, depth and cycles. Knows no particular class. */
@NullMarked
package dev.sheaf.internal.graph;

import org.jspecify.annotations.NullMarked;
