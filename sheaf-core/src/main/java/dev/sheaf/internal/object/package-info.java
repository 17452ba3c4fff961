/** Codecs for any other class: generated field access, and serialization hooks. */
@NullMarked
package dev.sheaf.internal.object;

import org.jspecify.annotations.NullMarked;
