/** TPC-H queries in an embedded Spark. */
@NullMarked
package dev.sheaf.bench.tpch;

import org.jspecify.annotations.NullMarked;
