/** Rewrites of the typed tree that change neither a value nor a failure. */
@NullMarked
package dev.sheaf.sql.internal.optimise;

import org.jspecify.annotations.NullMarked;
