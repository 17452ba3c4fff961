/** Numbers the objects of a record, so that a second occurrence can be written as a reference. */
@NullMarked
package dev.sheaf.internal.identity;

import org.jspecify.annotations.NullMarked;
