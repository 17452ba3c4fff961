/** Sheaf's plug-ins for Spark 3.5 and 4. */
@NullMarked
package dev.sheaf.spark;

import org.jspecify.annotations.NullMarked;
