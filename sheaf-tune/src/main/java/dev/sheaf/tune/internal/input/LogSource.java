package dev.sheaf.tune.internal.input;

import java.nio.file.Path;
import java.util.List;

/**
 * Files whose names say that they are parts of one log.
 *
 * @param name the file, or the folder of a rolling event log
 * @param ordered whether the names settle the order, which those of rotated GC logs do not
 * @param notes what the names show to be missing
 */
public record LogSource(Path name, List<Path> parts, boolean ordered, List<String> notes) {}
