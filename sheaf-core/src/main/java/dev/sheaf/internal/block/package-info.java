/** Writes the blocks of an object file, and gathers their statistics and outline. */
@NullMarked
package dev.sheaf.internal.block;

import org.jspecify.annotations.NullMarked;
