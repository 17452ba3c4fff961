/** Typed tree to bytecode. */
@NullMarked
package dev.sheaf.sql.internal.compile;

import org.jspecify.annotations.NullMarked;
