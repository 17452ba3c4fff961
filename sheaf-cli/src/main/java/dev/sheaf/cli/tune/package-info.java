/** {@code sheaf tune}. The work is done in the module of that name. */
@NullMarked
package dev.sheaf.cli.tune;

import org.jspecify.annotations.NullMarked;
