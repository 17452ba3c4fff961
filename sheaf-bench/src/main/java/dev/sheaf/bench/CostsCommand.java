package dev.sheaf.bench;

import dev.sheaf.bench.costs.FirstUse;
import dev.sheaf.bench.costs.Footprint;
import dev.sheaf.bench.costs.Garbage;
import dev.sheaf.bench.peers.Peer;
import dev.sheaf.bench.shapes.RecordShape;
import dev.sheaf.cli.records.RecordSource;
import java.io.PrintWriter;
import java.util.ArrayList;
import java.util.List;
import java.util.concurrent.Callable;
import org.apache.spark.serializer.SerializerInstance;
import picocli.CommandLine.Command;
import picocli.CommandLine.Model.CommandSpec;
import picocli.CommandLine.Option;
import picocli.CommandLine.Spec;

@Command(
    name = "costs",
    description = "Allocation, heap held by a stream, and first use of a class.")
@SuppressWarnings("NullAway.Init") // picocli sets the fields.
final class CostsCommand implements Callable<Integer> {
  private static final int RECORDS = 50_000;

  @Spec CommandSpec spec;

  @Option(
      names = "--shapes",
      split = ",",
      paramLabel = "SHAPE",
      description = "Any of ${COMPLETION-CANDIDATES}. Default: lineitem.")
  List<RecordShape> shapes = List.of(RecordShape.LINEITEM);

  @Option(
      names = "--peers",
      split = ",",
      paramLabel = "PEER",
      description = "Any of ${COMPLETION-CANDIDATES}. Default: kryo,fory,sheaf.")
  List<Peer> peers = List.of(Peer.KRYO, Peer.FORY, Peer.SHEAF);

  @Option(names = "--quick", description = "Leave out the longest streams.")
  boolean quick;

  private interface Figure<T> {
    double of(T subject) throws ReflectiveOperationException;
  }

  @Override
  public Integer call() throws ReflectiveOperationException {
    PrintWriter out = spec.commandLine().getOut();
    List<String> header = new ArrayList<>(List.of("cost"));
    peers.forEach(peer -> header.add(peer.title()));
    for (RecordShape shape : ShapeOption.available(shapes, out)) {
      RecordSource source = shape.source(RECORDS);
      MarkdownTable table = new MarkdownTable(header);
      addMemory(table, source);
      out.printf(
          "Memory for %s, whose records take %.0f B each, with no codec:%n%n%s%n",
          shape, Footprint.ofRecord(source), table);
    }
    MarkdownTable table = new MarkdownTable(header);
    for (int fields : new int[] {16, 350}) {
      table.add(row(fields + " fields", "%.1f ms", peers, peer -> FirstUse.millis(peer, fields)));
    }
    out.printf("First use of a class in a warm JVM, write plus read:%n%n%s", table);
    return 0;
  }

  private void addMemory(MarkdownTable table, RecordSource source)
      throws ReflectiveOperationException {
    List<SerializerInstance> serializers =
        peers.stream().map(peer -> peer.serializer(RecordShape.CLASSES).newInstance()).toList();
    List<Garbage> garbage = serializers.stream().map(s -> Garbage.of(s, source)).toList();
    table.add(row("allocated per record written", "%.1f B", garbage, Garbage::writing));
    table.add(row("allocated per record read", "%.1f B", garbage, Garbage::reading));
    for (int length : quick ? new int[] {10, 10_000} : new int[] {10, 200, 10_000, 200_000}) {
      table.add(
          row(
              "open writer after %,d records".formatted(length),
              "%.1f KB",
              serializers,
              s -> Footprint.ofWriter(s, source, length) / 1024));
      table.add(
          row(
              "open reader after %,d records".formatted(length),
              "%.1f KB",
              serializers,
              s -> Footprint.ofReader(s, source, length) / 1024));
    }
  }

  private static <T> List<String> row(
      String name, String format, List<T> subjects, Figure<T> figure)
      throws ReflectiveOperationException {
    List<String> row = new ArrayList<>(List.of(name));
    for (T subject : subjects) {
      row.add(format.formatted(figure.of(subject)));
    }
    return row;
  }
}
