/**
 * Columns of a table with a known schema, as in the DataFrame cache and in table files. See {@code
 * docs/reference/table-format.md}.
 */
@NullMarked
package dev.sheaf.store.internal.column;

import org.jspecify.annotations.NullMarked;
