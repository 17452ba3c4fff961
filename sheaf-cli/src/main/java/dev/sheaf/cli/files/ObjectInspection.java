package dev.sheaf.cli.files;

import static dev.sheaf.tune.internal.Display.count;
import static java.util.stream.Collectors.joining;

import com.fasterxml.jackson.core.io.JsonStringEncoder;
import dev.sheaf.internal.ClassFreeReading;
import dev.sheaf.internal.ColumnSizes;
import dev.sheaf.internal.plan.Plan;
import dev.sheaf.internal.plan.StoredObject;
import dev.sheaf.internal.stats.Statistics;
import dev.sheaf.internal.stats.ValueBounds;
import dev.sheaf.store.internal.file.BlockRecords;
import dev.sheaf.store.internal.file.ObjectFileReader;
import dev.sheaf.tune.internal.Display;
import java.io.PrintWriter;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.TreeMap;
import java.util.TreeSet;

/** Reads object files through, and adds up what they hold. */
final class ObjectInspection {
  private final ClassFreeReading reading = new ClassFreeReading();
  private final ColumnSizes columnSizes = reading.columnSizes();
  private final Map<String, Long> recordsByClass = new TreeMap<>();
  private final Set<String> codecs = new TreeSet<>();
  private final Statistics statistics = new Statistics();
  private long files;
  private long blocks;
  private long records;
  private long bytes;

  void add(ObjectFileReader file) {
    try (BlockRecords<Object> in = file.read(file.blocks(), Object.class, reading::open)) {
      file.blocks().forEach(block -> file.statistics(block).fields().forEach(statistics::add));
      in.forEachRemaining(
          record -> recordsByClass.merge(StoredObject.classNameOf(record), 1L, Long::sum));
    }
    codecs.add(file.codecName());
    files++;
    blocks += file.blocks().size();
    records += file.records();
    bytes += file.size();
  }

  boolean isEmpty() {
    return files == 0;
  }

  void print(PrintWriter out) {
    out.printf(
        "%s in %s of %s: %s with %s",
        count((double) records, "record"),
        count((double) blocks, "block"),
        count((double) files, "file"),
        count((double) bytes, "byte"),
        String.join(" and ", codecs));
    out.println(records == 0 ? "" : ", %,.1f a record".formatted((double) bytes / records));
    printRecords(out);
    printClasses(out);
    printColumns(out);
    printStatistics(out);
  }

  private void printRecords(PrintWriter out) {
    TextTable table = new TextTable("class of record", "records>");
    recordsByClass.forEach((name, count) -> table.add(name, "%,d".formatted(count)));
    table.print(out);
  }

  private void printClasses(PrintWriter out) {
    for (Plan plan : reading.plans()) {
      List<String> lines =
          new ArrayList<>(List.of("", plan.typeName() + ", stored " + plan.form().phrase()));
      if (!plan.constants().isEmpty()) {
        lines.add("  " + String.join(", ", plan.constants()));
      }
      for (Plan.Layer layer : plan.layers()) {
        layer.fields().forEach(field -> lines.add("  " + field.name() + ": " + field.type()));
        if (layer.scripted()) {
          lines.add("  and what " + layer.owner() + ".writeObject writes");
        }
      }
      lines.stream().map(Display::printable).forEach(out::println);
    }
  }

  private void printColumns(PrintWriter out) {
    Map<ColumnSizes.Column, Map<String, Long>> columns = columnSizes.bytesByEncoding();
    long total = columns.values().stream().mapToLong(ObjectInspection::sum).sum();
    TextTable table = new TextTable("column", "holds", "encoding", "bytes>", "share>");
    columns.forEach(
        (column, encodings) ->
            table.add(
                column.path(),
                column.content(),
                encodings.entrySet().stream()
                    .sorted(Map.Entry.<String, Long>comparingByValue().reversed())
                    .map(Map.Entry::getKey)
                    .collect(joining(", ")),
                "%,d".formatted(sum(encodings)),
                "%.1f%%".formatted(100.0 * sum(encodings) / total)));
    if (total > 0) {
      table.add("all, before compression", "", "", "%,d".formatted(total), "100.0%");
    }
    table.print(out);
  }

  private static long sum(Map<String, Long> bytesByEncoding) {
    return bytesByEncoding.values().stream().mapToLong(Long::longValue).sum();
  }

  private void printStatistics(PrintWriter out) {
    TextTable table = new TextTable("field", "nulls>", "values>", "at least", "at most");
    statistics
        .fields()
        .forEach(
            (path, field) -> {
              ValueBounds bounds = field.bounds();
              table.add(
                  path.isEmpty() ? "(record)" : path.replaceFirst("^\\.", ""),
                  "%,d".formatted(field.nulls()),
                  bounds == null ? "" : "%,d".formatted(bounds.count()),
                  bounds == null ? "" : show(bounds.min()),
                  bounds == null ? "" : show(bounds.max()));
            });
    table.print(out);
  }

  private static String show(Object bound) {
    return bound instanceof String text
        ? '"' + new String(JsonStringEncoder.getInstance().quoteAsString(text)) + '"'
        : bound.toString();
  }
}
