/** Spark jobs that are timed and weighed under one serializer after another. */
@NullMarked
package dev.sheaf.cli.jobs;

import org.jspecify.annotations.NullMarked;
