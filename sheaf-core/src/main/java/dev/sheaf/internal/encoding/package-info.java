/** Packs arrays of numbers and strings into bytes. Knows nothing of frames or objects. */
@NullMarked
package dev.sheaf.internal.encoding;

import org.jspecify.annotations.NullMarked;
