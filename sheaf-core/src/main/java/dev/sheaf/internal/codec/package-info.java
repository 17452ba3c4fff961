/** Codecs for the types that Sheaf knows, and the order that picks a class's codec. */
@NullMarked
package dev.sheaf.internal.codec;

import org.jspecify.annotations.NullMarked;
