/** Reads HotSpot's GC logs into totals and a timeline of bounded size. */
@NullMarked
package dev.sheaf.tune.internal.gc;

import org.jspecify.annotations.NullMarked;
