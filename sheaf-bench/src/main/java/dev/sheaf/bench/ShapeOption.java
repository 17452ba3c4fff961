package dev.sheaf.bench;

import dev.sheaf.bench.shapes.Shape;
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
  List<Shape> shapes;

  ShapeOption() {
    this(Shape.USUAL);
  }

  ShapeOption(List<Shape> defaults) {
    shapes = defaults;
  }

  List<Shape> available(PrintWriter out) {
    return available(shapes, out);
  }

  /** The given shapes, less those whose file is absent, which it reports. */
  static List<Shape> available(List<Shape> shapes, PrintWriter out) {
    for (Shape shape : shapes) {
      shape.missingFile().ifPresent(f -> out.printf("Skipping %s: %s is absent.%n%n", shape, f));
    }
    List<Shape> available =
        shapes.stream().distinct().filter(s -> s.missingFile().isEmpty()).toList();
    if (available.isEmpty()) {
      throw new IllegalArgumentException("No shape is left to run");
    }
    return available;
  }
}
