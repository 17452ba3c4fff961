/** The kinds of record that the benchmarks run on. */
@NullMarked
package dev.sheaf.bench.shapes;

import org.jspecify.annotations.NullMarked;
