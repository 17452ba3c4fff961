/** Finds the classes that a stream names, and decides which of them it may build. */
@NullMarked
package dev.sheaf.internal.trust;

import org.jspecify.annotations.NullMarked;
