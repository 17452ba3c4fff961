/** Syntax tree to typed tree: names, coercion and the choice of each body. */
@NullMarked
package dev.sheaf.sql.internal.resolve;

import org.jspecify.annotations.NullMarked;
