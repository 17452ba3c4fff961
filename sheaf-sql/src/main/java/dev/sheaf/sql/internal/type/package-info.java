/** SQL types, and how Java values become values of them. */
@NullMarked
package dev.sheaf.sql.internal.type;

import org.jspecify.annotations.NullMarked;
