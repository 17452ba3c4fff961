/**
 * Blocks and files of objects. Start at {@link dev.sheaf.store.SerializerManager} or {@link
 * dev.sheaf.store.ObjectFile}.
 */
@NullMarked
package dev.sheaf.store;

import org.jspecify.annotations.NullMarked;
