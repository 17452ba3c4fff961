/** What stands behind the block layer and object files. It may change in any release. */
@NullMarked
package dev.sheaf.store.internal;

import org.jspecify.annotations.NullMarked;
