/** Text to a syntax tree. */
@NullMarked
package dev.sheaf.sql.internal.syntax;

import org.jspecify.annotations.NullMarked;
