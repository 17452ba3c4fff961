package dev.sheaf.store.internal.packing;

import dev.sheaf.RecordWriter;
import dev.sheaf.Sheaf;
import dev.sheaf.internal.encoding.ByteSink;
import dev.sheaf.internal.frame.FrameView;
import dev.sheaf.store.internal.packing.Rows.DataType;
import java.io.ByteArrayOutputStream;
import java.io.OutputStream;
import java.util.Collections;
import java.util.List;
import java.util.Random;
import java.util.function.Function;
import java.util.function.IntSupplier;
import java.util.stream.Stream;

/** Generates streams of Sheaf's frames. */
final class Frames {
  private static final Sheaf SHEAF = Sheaf.builder().briefDescriptions(true).build();

  private record Visit(long user, String page, double seconds, String note) {}

  /** Binary values as the Dataset encoder writes them: lists of visits, and values of any kind. */
  static final DataType LISTS = encoded(random -> visits(random, 1 + random.nextInt(4)));

  static final DataType ANY = encoded(Frames::anyValue);

  /** Every fourth has another byte somewhere, but a right checksum, so that it is taken apart. */
  static final DataType ALTERED =
      new DataType(
          0,
          0,
          0,
          random -> {
            byte[] frame = SHEAF.serialize(visits(random, 1 + random.nextInt(4)));
            if (random.nextInt(4) == 0) {
              int at =
                  frame.length - 1 - random.nextInt(Math.min(frame.length, 1 << random.nextInt(9)));
              frame[at] ^= (byte) (1 << random.nextInt(Byte.SIZE));
            }
            return sealed(frame);
          });

  private Frames() {}

  private static DataType encoded(Function<Random, Object> values) {
    return new DataType(0, 0, 0, random -> SHEAF.serialize(values.apply(random)));
  }

  private static Object visits(Random random, int count) {
    return Stream.generate(() -> visit(random)).limit(count).toList();
  }

  /** Writes pairs, and flushes after as many as {@code batch} says each time. */
  static void write(OutputStream out, int pairs, IntSupplier batch, boolean mixed, Random random) {
    try (RecordWriter<Object> writer = SHEAF.writer(out)) {
      for (int i = 0, left = batch.getAsInt(); i < pairs; i++) {
        writer.write(random.nextLong(100_000));
        writer.write(mixed ? anyValue(random) : visit(random));
        if (--left == 0) {
          writer.flush();
          left = batch.getAsInt();
        }
      }
    }
  }

  /** A frame for each pair, as in a shuffle to many partitions. */
  static byte[] ofOnePair(int pairs, Random random) {
    ByteArrayOutputStream out = new ByteArrayOutputStream();
    write(out, pairs, () -> 1, false, random);
    return out.toByteArray();
  }

  /** Frames of many shapes, with a column frame now and then. */
  static byte[] mixed(int pairs, Random random) {
    ByteArrayOutputStream out = new ByteArrayOutputStream();
    write(out, pairs, () -> random.nextInt(100) == 0 ? random.nextInt(1, 400) : 1, true, random);
    return out.toByteArray();
  }

  private static Visit visit(Random random) {
    return new Visit(
        random.nextLong(5_000),
        "/page/" + random.nextInt(30),
        random.nextInt(6_000) / 100.0,
        random.nextInt(5) == 0 ? null : Rows.prose(random, 1));
  }

  private static Object anyValue(Random random) {
    return switch (random.nextInt(12)) {
      case 0 -> null;
      case 1 -> random.nextGaussian();
      case 2 -> "é€".repeat(random.nextInt(20));
      case 3 -> Rows.prose(random, random.nextInt(20) == 0 ? 300 : 3);
      case 4 -> List.copyOf(Collections.nCopies(random.nextInt(90), random.nextInt()));
      case 5 -> Rows.incompressible(random, random.nextInt(400) == 0 ? 300_000 : 9);
      default -> visit(random);
    };
  }

  /** Corrects the checksums of the leading frames, so that the codec takes them apart. */
  static byte[] sealed(byte[] bytes) {
    ByteSink out = new ByteSink();
    FrameView frame = new FrameView();
    while (frame.parse(bytes, out.size(), bytes.length)) {
      int start = out.size();
      out.putBytes(bytes, start, frame.length() - Integer.BYTES);
      frame.seal(out, start);
    }
    out.putBytes(bytes, out.size(), bytes.length - out.size());
    return out.toByteArray();
  }
}
