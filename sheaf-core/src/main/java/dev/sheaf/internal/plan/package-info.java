/** What a stream says about a class. Usable without the class. */
@NullMarked
package dev.sheaf.internal.plan;

import org.jspecify.annotations.NullMarked;
