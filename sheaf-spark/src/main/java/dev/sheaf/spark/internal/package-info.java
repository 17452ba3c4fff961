/** What a Spark application's settings come to. Not for users. */
@NullMarked
package dev.sheaf.spark.internal;

import org.jspecify.annotations.NullMarked;
