/** The serializers that the benchmarks compare. */
@NullMarked
package dev.sheaf.bench.peers;

import org.jspecify.annotations.NullMarked;
