/**
 * The one body of each operator and function, which both the interpreter and compiled code call.
 */
@NullMarked
package dev.sheaf.sql.internal.function;

import org.jspecify.annotations.NullMarked;
