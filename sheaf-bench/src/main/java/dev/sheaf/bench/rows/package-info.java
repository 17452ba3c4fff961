/** Byte streams through a codec alone. */
@NullMarked
package dev.sheaf.bench.rows;

import org.jspecify.annotations.NullMarked;
