/** SQL expressions on Java objects. Start at {@link dev.sheaf.sql.Expression}. */
@NullMarked
package dev.sheaf.sql;

import org.jspecify.annotations.NullMarked;
