/** Runs the jobs of {@code sheaf compare} through the spark-submit of Spark 3.5 or 4. */
@NullMarked
package dev.sheaf.cli.cluster;

import org.jspecify.annotations.NullMarked;
