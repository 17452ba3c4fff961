/** Columns, and the checksummed frames that carry them. Knows nothing of objects. */
@NullMarked
package dev.sheaf.internal.frame;

import org.jspecify.annotations.NullMarked;
