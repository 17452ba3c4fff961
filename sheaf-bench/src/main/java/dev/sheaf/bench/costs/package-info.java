/** What a serializer costs besides time per record: garbage, heap and first use. */
@NullMarked
package dev.sheaf.bench.costs;

import org.jspecify.annotations.NullMarked;
