package dev.sheaf.store.internal.packing;

import static dev.sheaf.store.internal.packing.Packing.join;
import static java.nio.charset.StandardCharsets.UTF_8;

import java.io.ByteArrayOutputStream;
import java.math.BigInteger;
import java.nio.ByteBuffer;
import java.nio.ByteOrder;
import java.util.ArrayList;
import java.util.Collections;
import java.util.List;
import java.util.Random;
import java.util.function.Function;

/** Generates Spark's {@code UnsafeRow}s, and the streams that Spark makes of them. */
@SuppressWarnings("ByteBufferBackingArray") // All are allocated here.
final class Rows {
  enum Layout {
    SHUFFLE,
    COLLECT,
    SORT_SPILL,
    KEY_VALUE_SPILL
  }

  /**
   * A type, and how to draw its values.
   *
   * @param width the bytes of a value in an array, or 0 if it is of variable length
   * @param reserved the room that a row keeps for a value, even a null
   */
  record DataType(int width, int reserved, double nulls, Function<Random, byte[]> values) {
    DataType orNull(double share) {
      return new DataType(width, reserved, share, values);
    }

    byte[] draw(Random random) {
      return random.nextDouble() < nulls ? null : values.apply(random);
    }
  }

  private static final String[] WORDS =
      "the quick final deposits sleep among ironic pending requests, while bold packages nag"
          .split(" ", -1);

  static final DataType KEY = fixed(8, random -> random.nextLong(1_000_000));
  static final DataType INT = fixed(4, random -> random.nextLong(-500, 500));
  static final DataType SHORT = fixed(2, random -> random.nextLong(-50, 50));
  static final DataType FLAG = fixed(1, random -> random.nextLong(2));
  static final DataType PRICE =
      fixed(8, random -> Double.doubleToLongBits(random.nextInt(9999) / 1e2));
  static final DataType WORD = text(random -> WORDS[random.nextInt(WORDS.length)]);
  static final DataType PROSE = text(random -> prose(random, 5 + random.nextInt(30)));
  static final DataType LONG_PROSE = text(random -> prose(random, 100 + random.nextInt(200)));
  static final DataType WIDE_DECIMAL =
      new DataType(0, 16, 0, random -> incompressible(random, random.nextInt(1, 17)));

  private static final List<DataType> LEAVES =
      List.of(
          KEY,
          INT,
          PRICE,
          WORD,
          PROSE,
          WIDE_DECIMAL,
          FLAG,
          fixed(2, Random::nextLong),
          fixed(8, Random::nextLong),
          fixed(8, random -> Double.doubleToLongBits(random.nextGaussian())),
          fixed(8, random -> random.nextLong(8) << 35 | random.nextLong(9)), // Like a pointer.
          text(random -> ""),
          text(random -> "x".repeat(random.nextInt(40))),
          text(random -> Long.toHexString(random.nextLong())),
          text(random -> prose(random, random.nextInt(20) == 0 ? 300 : 1)),
          new DataType(0, 0, 0, random -> new byte[8 * random.nextInt(4)]),
          new DataType(0, 0, 0, random -> incompressible(random, random.nextInt(20))));

  private Rows() {}

  static DataType fixed(int width, Function<Random, Long> values) {
    return new DataType(width, 0, 0, random -> little(8).putLong(values.apply(random)).array());
  }

  static DataType text(Function<Random, String> values) {
    return new DataType(0, 0, 0, random -> values.apply(random).getBytes(UTF_8));
  }

  static String prose(Random random, int words) {
    StringBuilder text = new StringBuilder();
    random.ints(words, 0, WORDS.length).forEach(word -> text.append(WORDS[word]).append(' '));
    return text.toString();
  }

  /** Rows with enough text to be packed as words, and in a small alphabet. */
  static byte[] ofText(Random random) {
    DataType digits = text(r -> new BigInteger(400, r).toString());
    DataType sentence = text(r -> prose(r, 60));
    return stream(Layout.SHUFFLE, draw(struct(sentence, LONG_PROSE, digits), 55_000, random));
  }

  static byte[] incompressible(Random random, int length) {
    byte[] bytes = new byte[length];
    random.nextBytes(bytes);
    return bytes;
  }

  static DataType struct(DataType... fields) {
    return new DataType(0, 0, 0, random -> holder(List.of(fields), false, random));
  }

  static DataType array(DataType element, int longest) {
    return new DataType(0, 0, 0, random -> array(element, random.nextInt(longest + 1), random));
  }

  /** Arrays of one length. */
  static DataType vector(DataType element, int length) {
    return new DataType(0, 0, 0, random -> array(element, length, random));
  }

  static DataType map(DataType key, DataType value) {
    return new DataType(
        0,
        0,
        0,
        random -> {
          int count = random.nextInt(4);
          byte[] keys = array(key, count, random);
          return join(little(8).putLong(keys.length).array(), keys, array(value, count, random));
        });
  }

  /** A row type. Some have about 64 or 128 fields, where the null bits take another word. */
  static DataType anySchema(Random random) {
    boolean wide = random.nextInt(6) == 0;
    return wide
        ? anyStruct(64 * random.nextInt(1, 3) + random.nextInt(-2, 4), 0, random)
        : anyStruct(random.nextInt(1, 7), 6, random);
  }

  private static DataType anyStruct(int size, int depth, Random random) {
    DataType[] fields = new DataType[size];
    for (int i = 0; i < size; i++) {
      fields[i] = anyType(depth, random);
    }
    return struct(fields);
  }

  private static DataType anyType(int depth, Random random) {
    DataType type =
        switch (depth == 0 ? -1 : random.nextInt(9)) {
          case 0 -> anyStruct(random.nextInt(1, 4), depth - 1, random);
          case 1 -> array(anyType(depth - 1, random), 3);
          case 2 -> array(anyType(0, random), random.nextBoolean() ? 4 : 70);
          case 3 -> map(WORD, anyType(depth - 1, random));
          case 4 -> Repetitive.repeated(array(anyType(depth - 1, random), 9), 3);
          default -> LEAVES.get(random.nextInt(LEAVES.size()));
        };
    return type.orNull(new double[] {0, 0, 0, 0, 0.02, 0.3, 0.97, 1}[random.nextInt(8)]);
  }

  private static byte[] array(DataType element, int count, Random random) {
    return holder(Collections.nCopies(count, element), true, random);
  }

  private static byte[] holder(List<DataType> types, boolean array, Random random) {
    int count = types.size();
    int width = array && count > 0 && types.get(0).width > 0 ? types.get(0).width : 8;
    int nullsAt = array ? 8 : 0;
    int slotsAt = nullsAt + (count + 63) / 64 * 8;
    ByteBuffer fixed = little(slotsAt + (count * width + 7) / 8 * 8);
    if (array) {
      fixed.putLong(0, count);
    }
    ByteArrayOutputStream rest = new ByteArrayOutputStream();
    for (int i = 0; i < count; i++) {
      DataType type = types.get(i);
      byte[] value = type.draw(random);
      int reserved = array ? 0 : type.reserved;
      if (value == null) {
        fixed.put(nullsAt + i / 8, (byte) (fixed.get(nullsAt + i / 8) | 1 << (i % 8)));
        if (reserved == 0) {
          continue;
        }
        value = new byte[0];
      }
      if (type.width > 0) {
        fixed.put(slotsAt + i * width, value, 0, type.width);
      } else {
        fixed.putLong(
            slotsAt + i * 8, (long) (fixed.capacity() + rest.size()) << 32 | value.length);
        rest.writeBytes(value);
        rest.writeBytes(new byte[Math.max(reserved - value.length, -value.length & 7)]);
      }
    }
    return join(fixed.array(), rest.toByteArray());
  }

  /** Draws rows until they have this many bytes. */
  static List<byte[]> draw(DataType schema, int bytes, Random random) {
    List<byte[]> rows = new ArrayList<>();
    for (int size = 0; size < bytes; size += rows.get(rows.size() - 1).length) {
      rows.add(schema.values.apply(random));
    }
    return rows;
  }

  /** Cuts rows into a shuffle's pieces, of at most about this size. */
  static List<byte[]> pieces(List<byte[]> rows, int size) {
    List<byte[]> pieces = new ArrayList<>();
    for (int from = 0, to = 0; from < rows.size(); from = to) {
      for (int taken = 0;
          to < rows.size() && (to == from || taken + rows.get(to).length < size); ) {
        taken += Integer.BYTES + rows.get(to++).length;
      }
      pieces.add(stream(Layout.SHUFFLE, rows.subList(from, to)));
    }
    return pieces;
  }

  static byte[] stream(Layout layout, List<byte[]> rows) {
    boolean spill = layout == Layout.SORT_SPILL || layout == Layout.KEY_VALUE_SPILL;
    ByteArrayOutputStream out = new ByteArrayOutputStream();
    if (spill) {
      out.writeBytes(bigEndian(rows.size()));
    }
    long prefix = 0;
    for (byte[] row : rows) {
      prefix += 3;
      byte[] record =
          layout == Layout.KEY_VALUE_SPILL
              ? join(little(20).putInt(16).putLong(0).putLong(prefix).array(), row)
              : row;
      out.writeBytes(bigEndian(record.length));
      if (spill) {
        out.writeBytes(ByteBuffer.allocate(8).putLong(prefix).array());
      }
      out.writeBytes(record);
    }
    if (layout == Layout.COLLECT) {
      out.writeBytes(bigEndian(-1));
    }
    return out.toByteArray();
  }

  private static byte[] bigEndian(int value) {
    return ByteBuffer.allocate(4).putInt(value).array();
  }

  private static ByteBuffer little(int size) {
    return ByteBuffer.allocate(size).order(ByteOrder.LITTLE_ENDIAN);
  }
}
