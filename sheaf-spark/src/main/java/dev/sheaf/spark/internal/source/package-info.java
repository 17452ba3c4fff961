/** Object files as a DataFrame: {@code spark.read.format("sheaf")}. */
@NullMarked
package dev.sheaf.spark.internal.source;

import org.jspecify.annotations.NullMarked;
