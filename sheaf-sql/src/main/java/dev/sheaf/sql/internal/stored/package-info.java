/** Object files as SQL rows, without their classes. */
@NullMarked
package dev.sheaf.sql.internal.stored;

import org.jspecify.annotations.NullMarked;
