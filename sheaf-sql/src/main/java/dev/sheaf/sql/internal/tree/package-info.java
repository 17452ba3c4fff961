/** The typed tree. */
@NullMarked
package dev.sheaf.sql.internal.tree;

import org.jspecify.annotations.NullMarked;
