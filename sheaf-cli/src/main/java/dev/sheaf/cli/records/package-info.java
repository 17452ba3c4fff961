/** Records to measure on, and the check that they came back unchanged. */
@NullMarked
package dev.sheaf.cli.records;

import org.jspecify.annotations.NullMarked;
