/** Filters that run on a block's statistics and a frame's columns, before any object is built. */
@NullMarked
package dev.sheaf.sql.internal.scan;

import org.jspecify.annotations.NullMarked;
