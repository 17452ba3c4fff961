/** Arithmetic and wording for figures. Throughout this module an unknown figure is {@code NaN}. */
@NullMarked
package dev.sheaf.tune.internal;

import org.jspecify.annotations.NullMarked;
