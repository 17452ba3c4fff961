/** The Dataset encoder. See {@code docs/datasets.md}. */
@NullMarked
package dev.sheaf.spark.internal.encoder;

import org.jspecify.annotations.NullMarked;
