/** Reads only the records that a filter keeps, and shows the filter the columns to decide by. */
@NullMarked
package dev.sheaf.internal.scan;

import org.jspecify.annotations.NullMarked;
