package dev.sheaf.bench;

import dev.sheaf.bench.shapes.RecordShape;
import java.io.PrintWriter;
import java.util.List;
import picocli.CommandLine.Option;

/** The {@code --shapes} option. */
final class ShapeOption {
  @Option(
      names = "--shapes",
      split = ",",
      paramLabel = "SHAPE",
      description = "Any of ${COMPLETION-CANDIDATES}. Default: ${DEFAULT-VALUE}.")
  List<RecordShape> shapes;

  ShapeOption() {
    this(RecordShape.USUAL);
  }

  ShapeOption(List<RecordShape> defaults) {
    shapes = defaults;
  }

  List<RecordShape> available(PrintWriter out) {
    return available(shapes, out);
  }

  /** The given shapes, less those whose file is absent, which it reports. */
  static List<RecordShape> available(List<RecordShape> shapes, PrintWriter out) {
    for (RecordShape shape : shapes) {
      shape.missingFile().ifPresent(f -> out.printf("Skipping %s: %s is absent.%n%n", shape, f));
    }
    List<RecordShape> available =
        shapes.stream().distinct().filter(s -> s.missingFile().isEmpty()).toList();
    if (available.isEmpty()) {
      throw new IllegalArgumentException("No shape is left to run");
    }
    return available;
  }
}
