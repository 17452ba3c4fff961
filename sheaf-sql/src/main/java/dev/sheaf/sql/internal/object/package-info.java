/** Java objects as the rows of an expression. */
@NullMarked
package dev.sheaf.sql.internal.object;

import org.jspecify.annotations.NullMarked;
