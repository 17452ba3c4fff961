/** The engine, as Sheaf's own modules see it. Nothing here or below is for users to call. */
@NullMarked
package dev.sheaf.internal;

import org.jspecify.annotations.NullMarked;
