/** Turns a user's file, however it was saved, into records. */
@NullMarked
package dev.sheaf.cli.input;

import org.jspecify.annotations.NullMarked;
