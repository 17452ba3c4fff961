/** Joins the stages that lead from text to an expression that runs. */
@NullMarked
package dev.sheaf.sql.internal;

import org.jspecify.annotations.NullMarked;
