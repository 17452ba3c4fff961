/** What a run of records holds in each field, in SQL's terms, so that a scan can pass over it. */
@NullMarked
package dev.sheaf.internal.stats;

import org.jspecify.annotations.NullMarked;
