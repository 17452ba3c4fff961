/** The rules, and the settings that carry them out. Start at {@code Adviser}. */
@NullMarked
package dev.sheaf.tune.internal.advice;

import org.jspecify.annotations.NullMarked;
