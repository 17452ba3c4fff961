/**
 * The {@code sheaf} codec: finds rows in bytes and packs them by column. See {@code
 * docs/reference/codec.md}.
 */
@NullMarked
package dev.sheaf.store.internal.packing;

import org.jspecify.annotations.NullMarked;
