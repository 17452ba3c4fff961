package dev.sheaf.bench;

import dev.sheaf.Sheaf;
import dev.sheaf.bench.Scoreboard.Ratio;
import dev.sheaf.bench.peers.ForySerializer;
import dev.sheaf.bench.shapes.RecordShape;
import dev.sheaf.cli.jobs.Contender;
import dev.sheaf.cli.records.Digest;
import dev.sheaf.cli.records.RecordSource;
import java.io.PrintWriter;
import java.util.ArrayList;
import java.util.List;
import java.util.concurrent.Callable;
import java.util.function.UnaryOperator;
import org.apache.spark.serializer.KryoSerializer;
import picocli.CommandLine.Command;
import picocli.CommandLine.Mixin;
import picocli.CommandLine.Model.CommandSpec;
import picocli.CommandLine.Spec;

@Command(name = "copy", description = "Deep copies, beside Kryo's and Fory's.")
@SuppressWarnings("NullAway.Init") // picocli sets the fields.
final class CopyCommand implements Callable<Integer> {
  private static final int BATCH = 1024;
  private static final int BATCHES_PER_TURN = 16;
  private static final String KRYO = "Kryo";
  private static final String FORY = "Fory";
  private static final String FORY_TREES = "Fory, no references";
  private static final String SHEAF = "Sheaf";

  @Spec CommandSpec spec;
  @Mixin ShapeOption shapeOption;

  @Mixin TimeLimit limit = new TimeLimit(50);

  private record Copier(String name, UnaryOperator<Object> copy) {}

  @Override
  public Integer call() {
    PrintWriter out = spec.commandLine().getOut();
    List<Copier> copiers =
        List.of(
            new Copier(KRYO, new KryoSerializer(Contender.KRYO.conf()).newKryo()::copy),
            new Copier(FORY, ForySerializer.copier(RecordShape.CLASSES, true)),
            new Copier(FORY_TREES, ForySerializer.copier(RecordShape.CLASSES, false)),
            new Copier(SHEAF, Sheaf.create()::copy));
    Scoreboard scores = new Scoreboard();
    InterleavedTrials turns = new InterleavedTrials();
    List<String> notes = new ArrayList<>();
    for (RecordShape shape : shapeOption.available(out)) {
      RecordSource source = shape.source(BATCH);
      for (Copier copier : copiers) {
        Object record = source.factory().apply(0);
        if (isSame(copier.copy().apply(record), record)) {
          notes.add(
              "%s takes %s for immutable, and returns the original."
                  .formatted(copier.name(), shape));
        }
        turns.add(
            () -> nanosPerCopy(copier, source),
            nanos -> scores.add(shape.toString(), copier.name(), nanos));
      }
    }
    int rounds = turns.run(limit.seconds);
    out.printf(
        "%nDeep copy, per record, median of %d rounds:%n%n%s%n",
        rounds,
        scores.table(
            "shape", new Ratio(SHEAF, KRYO), new Ratio(SHEAF, FORY), new Ratio(SHEAF, FORY_TREES)));
    notes.forEach(out::println);
    out.flush();
    return 0;
  }

  private static double nanosPerCopy(Copier copier, RecordSource source) {
    Object[] records = {};
    Object[] copies = new Object[BATCH];
    long nanos = 0;
    for (int batch = 0; batch < BATCHES_PER_TURN; batch++) {
      // New records each time: an object pays for its identity hash only once.
      records = source.build(0, BATCH);
      long start = System.nanoTime();
      for (int i = 0; i < BATCH; i++) {
        copies[i] = copier.copy().apply(records[i]);
      }
      nanos += System.nanoTime() - start;
    }
    if (Digest.ofAll(copies) != Digest.ofAll(records)) {
      throw new IllegalStateException(copier.name() + " changed a " + records[0].getClass());
    }
    return (double) nanos / (BATCH * BATCHES_PER_TURN);
  }

  private static boolean isSame(Object copy, Object original) {
    return copy == original;
  }
}
