/** Object files on Hadoop's file systems. */
@NullMarked
package dev.sheaf.spark.internal.files;

import org.jspecify.annotations.NullMarked;
