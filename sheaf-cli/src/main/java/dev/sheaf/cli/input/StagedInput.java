package dev.sheaf.cli.input;

import java.nio.file.Path;
import java.util.List;

/**
 * A user's data in a form and at a path that Spark reads without surprises.
 *
 * @param format its format
 * @param path where it is
 * @param notes choices made on the way, for the user to see
 * @param truncated whether it is only the start of the data
 */
record StagedInput(Format format, Path path, List<String> notes, boolean truncated) {}
