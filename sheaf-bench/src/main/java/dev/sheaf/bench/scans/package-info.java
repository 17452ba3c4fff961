/** The filters and peers of the {@code scans} command. */
@NullMarked
package dev.sheaf.bench.scans;

import org.jspecify.annotations.NullMarked;
