/** The command line's entry point. */
@NullMarked
package dev.sheaf.cli;

import org.jspecify.annotations.NullMarked;
