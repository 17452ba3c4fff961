/** The rows, expressions and peers of the {@code expressions} command. */
@NullMarked
package dev.sheaf.bench.expressions;

import org.jspecify.annotations.NullMarked;
