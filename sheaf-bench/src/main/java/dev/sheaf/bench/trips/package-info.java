/** The ways in which records go to bytes and back, each behind one small interface. */
@NullMarked
package dev.sheaf.bench.trips;

import org.jspecify.annotations.NullMarked;
