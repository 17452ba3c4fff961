/** What the plug-in turns on, and how it puts that in place. */
@NullMarked
package dev.sheaf.spark.internal.plugin;

import org.jspecify.annotations.NullMarked;
