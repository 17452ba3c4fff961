/** What the commands share in talking to a terminal or a pipe. */
@NullMarked
package dev.sheaf.cli.terminal;

import org.jspecify.annotations.NullMarked;
