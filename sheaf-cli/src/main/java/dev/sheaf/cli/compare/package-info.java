/** {@code sheaf compare}: the same jobs under Java serialization, Kryo and Sheaf. */
@NullMarked
package dev.sheaf.cli.compare;

import org.jspecify.annotations.NullMarked;
