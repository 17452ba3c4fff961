/** What reflection says of any class, and a cache for it that pins no class loader. */
@NullMarked
package dev.sheaf.internal.reflect;

import org.jspecify.annotations.NullMarked;
