/** Long streams through Spark's serializer and codec interfaces, under JMH. */
@NullMarked
package dev.sheaf.bench.streams;

import org.jspecify.annotations.NullMarked;
