/** Numbers the objects of a record, so that one which is met again is known. */
@NullMarked
package dev.sheaf.internal.identity;

import org.jspecify.annotations.NullMarked;
