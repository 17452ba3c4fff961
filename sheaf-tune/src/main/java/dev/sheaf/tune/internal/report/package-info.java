/** Findings and advice as text, JSON and HTML. */
@NullMarked
package dev.sheaf.tune.internal.report;

import org.jspecify.annotations.NullMarked;
