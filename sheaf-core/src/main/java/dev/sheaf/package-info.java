/** Sheaf's library. Start at {@link dev.sheaf.Sheaf}. */
@NullMarked
package dev.sheaf;

import org.jspecify.annotations.NullMarked;
