/** Explains why Java serialization rejects an object, and what makes it large. */
@NullMarked
package dev.sheaf.internal.explain;

import org.jspecify.annotations.NullMarked;
