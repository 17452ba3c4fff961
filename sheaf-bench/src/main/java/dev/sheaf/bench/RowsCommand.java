package dev.sheaf.bench;

import dev.sheaf.bench.Scoreboard.Ratio;
import dev.sheaf.bench.peers.Peer;
import dev.sheaf.bench.rows.CodecRoundTrip;
import dev.sheaf.bench.rows.PackerRoundTrip;
import dev.sheaf.bench.rows.RecordedWrites;
import dev.sheaf.bench.rows.RowTables;
import dev.sheaf.bench.shapes.RecordShape;
import dev.sheaf.cli.input.InputException;
import dev.sheaf.cli.jobs.Contender;
import dev.sheaf.cli.jobs.TempDirectory;
import dev.sheaf.cli.records.Tpch;
import dev.sheaf.spark.SheafCodec;
import java.io.IOException;
import java.io.PrintWriter;
import java.nio.charset.StandardCharsets;
import java.util.Arrays;
import java.util.List;
import java.util.Map;
import java.util.Random;
import java.util.concurrent.Callable;
import java.util.stream.Collectors;
import java.util.stream.StreamSupport;
import org.apache.spark.sql.catalyst.expressions.UnsafeRow;
import picocli.CommandLine.Command;
import picocli.CommandLine.Mixin;
import picocli.CommandLine.Model.CommandSpec;
import picocli.CommandLine.Option;
import picocli.CommandLine.ParameterException;
import picocli.CommandLine.Spec;

@Command(
    name = "rows",
    description = "DataFrame rows and other bytes through Spark's codecs and Sheaf's.")
@SuppressWarnings("NullAway.Init") // picocli sets the fields.
final class RowsCommand implements Callable<Integer> {
  private static final List<Integer> TINY_BLOCKS = List.of(1, 10, 100);
  private static final Contender SHEAF =
      Contender.JAVA.withCodec("Sheaf", SheafCodec.class.getName());
  private static final List<Integer> PIECE_KILOBYTES = List.of(3, 30, 200);
  private static final Contender ZSTD_TEXT =
      SHEAF.with("Sheaf, zstd text", "spark.sheaf.codec.text", "zstd");
  private static final List<Contender> ALL =
      List.of(Contender.LZ4, Contender.ZSTD, SHEAF, ZSTD_TEXT);

  @Spec CommandSpec spec;

  @Option(
      names = "--rows",
      description = "Rows of each generated table. Default: ${DEFAULT-VALUE}.")
  int count = 40_000;

  @Mixin TimeLimit limit = new TimeLimit(40);

  @Option(names = "--no-files", description = "Leave out the sample files.")
  boolean noFiles;

  private final InterleavedTrials turns = new InterleavedTrials();

  @Override
  public Integer call() throws IOException, InputException {
    if (count < 100) {
      throw new ParameterException(spec.commandLine(), "--rows must be at least 100");
    }
    PrintWriter out = spec.commandLine().getOut();
    List<RecordShape> files =
        noFiles
            ? List.of()
            : ShapeOption.available(RecordShape.USUAL, out).stream()
                .filter(RecordShape::hasFile)
                .toList();
    Scoreboard rows = new Scoreboard();
    Scoreboard pieces = new Scoreboard();
    Scoreboard tiny = new Scoreboard();
    try (TempDirectory scratch = new TempDirectory()) {
      for (Map.Entry<String, List<UnsafeRow>> entry :
          RowTables.load(count, files, scratch.path()).entrySet()) {
        List<UnsafeRow> table = entry.getValue();
        RecordedWrites input = RecordedWrites.ofRows(table);
        String name = "%s (%,d B)".formatted(entry.getKey(), input.length() / table.size());
        enter(rows, name, input, table.size(), ALL);
        enterPieces(
            pieces, entry.getKey(), input, (double) table.size() * table.get(0).numFields());
        if (entry.getKey().equals(RowTables.LINEITEM)) {
          for (int size : TINY_BLOCKS) {
            enter(
                tiny, String.valueOf(size), RecordedWrites.ofRows(table.subList(0, size)), 1, ALL);
          }
        }
      }
    }
    Scoreboard other = enterOtherBytes();
    System.gc();
    int rounds = turns.run(limit.seconds);

    Ratio toLz4 = ratio(SHEAF, Contender.LZ4);
    out.printf(
        "%nUnsafeRow streams, write plus read, per row, median of %d rounds:%n%n%s",
        rounds,
        rows.table(
            "table (plain row)",
            toLz4,
            ratio(SHEAF, Contender.ZSTD),
            ratio(ZSTD_TEXT, Contender.ZSTD)));
    out.printf(
        "%nThe shuffle writer's pieces, packed plus unpacked, per field:%n%n%s",
        pieces.table("table"));
    out.printf(
        "%nBytes that are not rows, write plus read, per KB:%n%n%s", other.table("content", toLz4));
    out.printf(
        "%nA tiny block of line items, opened, written, closed and read, per block:%n%n%s",
        tiny.table("rows", toLz4));
    return 0;
  }

  private void enterPieces(Scoreboard board, String name, RecordedWrites rows, double fields)
      throws IOException {
    for (int kilobytes : PIECE_KILOBYTES) {
      PackerRoundTrip trip = new PackerRoundTrip(rows, kilobytes << 10);
      turns.add(
          trip::nanos,
          nanos -> board.add(name, kilobytes + " KB", nanos / fields, trip.bytes() / fields));
    }
  }

  private Scoreboard enterOtherBytes() throws IOException {
    List<Object> records = Arrays.asList(Tpch.lineItems(count).build(0, count));
    Scoreboard board = new Scoreboard();
    for (Peer peer : List.of(Peer.JAVA, Peer.KRYO)) {
      enterPerKilobyte(
          board,
          peer.title() + " stream",
          RecordedWrites.ofRecords(peer.serializer(RecordShape.CLASSES), records));
    }
    byte[] text =
        StreamSupport.stream(Tpch.orderRows().spliterator(), false)
            .limit(count)
            .map(io.trino.tpch.Order::toLine)
            .collect(Collectors.joining("\n"))
            .getBytes(StandardCharsets.UTF_8);
    enterPerKilobyte(board, "text", RecordedWrites.ofBytes(text));
    byte[] noise = new byte[text.length];
    new Random(1).nextBytes(noise);
    enterPerKilobyte(board, "random bytes", RecordedWrites.ofBytes(noise));
    return board;
  }

  private void enterPerKilobyte(Scoreboard board, String name, RecordedWrites input)
      throws IOException {
    enter(board, name, input, input.length() / 1024.0, List.of(Contender.LZ4, SHEAF));
  }

  private void enter(
      Scoreboard board, String name, RecordedWrites input, double units, List<Contender> codecs)
      throws IOException {
    for (Contender codec : codecs) {
      CodecRoundTrip trip = new CodecRoundTrip(codec.codec(), input);
      turns.add(
          trip::nanos, nanos -> board.add(name, codec.name(), nanos / units, trip.bytes() / units));
    }
  }

  private static Ratio ratio(Contender peer, Contender baseline) {
    return new Ratio(peer.name(), baseline.name());
  }
}
