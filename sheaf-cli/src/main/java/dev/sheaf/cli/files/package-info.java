/** {@code sheaf inspect} and {@code sheaf cat}, which read object files without their classes. */
@NullMarked
package dev.sheaf.cli.files;

import org.jspecify.annotations.NullMarked;
