/** Evaluation by walking the typed tree. */
@NullMarked
package dev.sheaf.sql.internal.interpret;

import org.jspecify.annotations.NullMarked;
