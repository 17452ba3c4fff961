/** The benchmark commands and their tables. */
@NullMarked
package dev.sheaf.bench;

import org.jspecify.annotations.NullMarked;
