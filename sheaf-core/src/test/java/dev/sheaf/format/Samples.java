package dev.sheaf.format;

import com.esotericsoftware.kryo.Kryo;
import com.esotericsoftware.kryo.KryoSerializable;
import com.esotericsoftware.kryo.io.Input;
import com.esotericsoftware.kryo.io.Output;
import dev.sheaf.CustomCodec;
import dev.sheaf.Sheaf;
import dev.sheaf.internal.encoding.Prose;
import java.io.ByteArrayOutputStream;
import java.io.Externalizable;
import java.io.File;
import java.io.IOException;
import java.io.ObjectInput;
import java.io.ObjectInputStream;
import java.io.ObjectOutput;
import java.io.ObjectOutputStream;
import java.io.Serializable;
import java.math.BigDecimal;
import java.math.BigInteger;
import java.math.MathContext;
import java.net.URI;
import java.nio.ByteBuffer;
import java.nio.charset.StandardCharsets;
import java.sql.Time;
import java.sql.Timestamp;
import java.time.Duration;
import java.time.MonthDay;
import java.time.OffsetDateTime;
import java.time.Period;
import java.time.Year;
import java.time.YearMonth;
import java.time.ZoneId;
import java.util.ArrayDeque;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.BitSet;
import java.util.Collections;
import java.util.Currency;
import java.util.Date;
import java.util.EnumMap;
import java.util.EnumSet;
import java.util.HashMap;
import java.util.HashSet;
import java.util.Hashtable;
import java.util.IdentityHashMap;
import java.util.LinkedHashMap;
import java.util.LinkedHashSet;
import java.util.LinkedList;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Optional;
import java.util.OptionalDouble;
import java.util.OptionalInt;
import java.util.OptionalLong;
import java.util.PriorityQueue;
import java.util.Random;
import java.util.Set;
import java.util.Stack;
import java.util.TreeMap;
import java.util.TreeSet;
import java.util.UUID;
import java.util.Vector;
import java.util.WeakHashMap;
import java.util.concurrent.ConcurrentHashMap;
import java.util.concurrent.ConcurrentLinkedDeque;
import java.util.concurrent.ConcurrentLinkedQueue;
import java.util.concurrent.ConcurrentSkipListMap;
import java.util.concurrent.ConcurrentSkipListSet;
import java.util.concurrent.CopyOnWriteArrayList;
import java.util.concurrent.PriorityBlockingQueue;
import java.util.concurrent.atomic.AtomicBoolean;
import java.util.concurrent.atomic.AtomicInteger;
import java.util.concurrent.atomic.AtomicLong;
import java.util.concurrent.atomic.AtomicReference;

/** The values of the stored samples. The files name these classes, so neither may change. */
@SuppressWarnings({
  "JdkObsolete",
  "JavaUtilDate",
  "UnnecessaryStringBuilder",
  "IdentityHashMapUsage"
})
public final class Samples {
  static final CustomCodec<Coded, Integer> CODEC =
      CustomCodec.of(Coded.class, Integer.class, Coded::number, Coded::new);

  private Samples() {}

  public enum Size {
    SMALL,
    LARGE
  }

  record Kinds(
      boolean z,
      byte b,
      char c,
      short s,
      int i,
      long j,
      float f,
      double d,
      String text,
      Object any) {}

  record Columns(
      long constant,
      long packed,
      long rising,
      long runs,
      long scaled,
      long patched,
      double raw,
      double repeated,
      double price,
      String plain,
      String coded,
      Object mixed) {}

  static final class Link {
    Object next;

    Link(Object next) {
      this.next = next;
    }
  }

  /** Shaped like a Scala object. */
  static final class Single$ {
    static final Single$ MODULE$ = new Single$();
  }

  static class Parent {
    Thread owner = Thread.currentThread();
  }

  static final class Hooked extends Parent implements Serializable {
    int field = 1;
    private transient Object extra;

    Hooked(Object extra) {
      this.extra = extra;
    }

    private void writeObject(ObjectOutputStream out) throws IOException {
      out.defaultWriteObject();
      out.writeInt(7);
      out.writeObject(extra);
    }

    private void readObject(ObjectInputStream in) throws IOException, ClassNotFoundException {
      in.defaultReadObject();
      field += in.readInt() - 7;
      extra = in.readObject();
    }
  }

  record Replaced(String text) implements Serializable {
    private Object writeReplace() {
      return new StandIn(text);
    }
  }

  record StandIn(String text) implements Serializable {
    private Object readResolve() {
      return new Replaced(text);
    }
  }

  public static final class External implements Externalizable {
    String text;
    String numbers;

    public External() {}

    @Override
    public void writeExternal(ObjectOutput out) throws IOException {
      out.writeUTF(text);
      out.writeBoolean(true);
      out.writeShort(-2);
      out.writeLong(3);
      out.writeDouble(4.5);
      for (int i = 0; i < 20; i++) {
        out.writeInt(i);
      }
    }

    @Override
    public void readExternal(ObjectInput in) throws IOException {
      text = in.readUTF();
      numbers =
          in.readBoolean() + " " + in.readShort() + " " + in.readLong() + " " + in.readDouble();
      for (int i = 0; i < 20; i++) {
        numbers += in.readInt() == i ? "" : " not " + i;
      }
    }
  }

  static final class ByKryo implements KryoSerializable {
    long number;

    @Override
    public void write(Kryo kryo, Output out) {
      out.writeLong(number);
    }

    @Override
    public void read(Kryo kryo, Input in) {
      number = in.readLong();
    }
  }

  record Coded(int number) {}

  /** A builder that can read the samples, and no stranger's class. */
  public static Sheaf.Builder builder() {
    return Sheaf.builder().allow("dev.sheaf.format.*").codec(CODEC);
  }

  /** The records of each sample, by its name. */
  public static Map<String, List<Object>> all() {
    Map<String, List<Object>> all = new TreeMap<>();
    all.put("values", values());
    all.put("containers", containers());
    all.put("forms", forms());
    all.put("graphs", graphs());
    all.put("encodings", encodings());
    all.put("text", text());
    all.put(
        "spanning", List.of("before", new long[60_000], "x".repeat(5_000), "\u0416".repeat(1_100)));
    return all;
  }

  private static List<Object> values() {
    ByteArrayOutputStream buffer = new ByteArrayOutputStream();
    buffer.write(7);
    OffsetDateTime moment = OffsetDateTime.parse("2020-02-29T10:15:30.123456789+01:00");
    return Arrays.asList(
        null,
        "text",
        "\u0416\ud800",
        "mostly ASCII \u20ac",
        -5,
        6L << 40,
        0.25,
        Math.PI,
        1.5f,
        true,
        (short) -7,
        (byte) 8,
        'c',
        new BigDecimal("12.30"),
        new BigDecimal("1234567890123456789012.5"),
        new UUID(1, -2),
        BigInteger.TEN,
        BigInteger.TEN.pow(30),
        BigInteger.TEN.pow(40),
        String.class,
        OptionalInt.of(1),
        OptionalLong.empty(),
        OptionalDouble.of(2),
        new AtomicInteger(3),
        new AtomicLong(4),
        new StringBuilder("b"),
        StandardCharsets.UTF_8,
        MathContext.DECIMAL64,
        Locale.CANADA,
        Locale.forLanguageTag("zh-Hant-TW"),
        URI.create("a:b"),
        Currency.getInstance("JPY"),
        new AtomicBoolean(true),
        BitSet.valueOf(new long[] {5}),
        buffer,
        ByteBuffer.allocate(8).put((byte) 1).flip(),
        moment,
        moment.toLocalDate(),
        moment.toInstant(),
        moment.toLocalDateTime(),
        moment.toLocalTime(),
        moment.getOffset(),
        moment.toOffsetTime(),
        moment.atZoneSameInstant(ZoneId.of("Europe/Paris")),
        ZoneId.of("Asia/Tokyo"),
        Duration.ofMillis(-1_500),
        Period.of(1, -2, 3),
        YearMonth.from(moment),
        Year.from(moment),
        MonthDay.from(moment),
        new Date(1),
        new java.sql.Date(2),
        new Time(3),
        Timestamp.from(moment.toInstant()),
        new byte[] {1, -1},
        new int[] {2, -2},
        new long[] {3, -3},
        new double[] {0.1, Math.E},
        new float[] {4.5f},
        new boolean[] {true, false},
        new short[] {5},
        new char[] {'a'});
  }

  private static List<Object> containers() {
    List<Integer> list = List.of(1, 2);
    Map<Integer, String> map = new TreeMap<>(Map.of(1, "a", 2, "b"));
    Map<Size, Integer> sizes = Map.of(Size.SMALL, 1);
    return List.of(
        new ArrayList<>(list),
        new HashMap<>(map),
        new HashSet<>(list),
        new LinkedHashMap<>(map),
        new LinkedList<>(list),
        new ArrayDeque<>(list),
        new Vector<>(list),
        new Stack<>(),
        new ConcurrentLinkedQueue<>(list),
        new ConcurrentLinkedDeque<>(list),
        new CopyOnWriteArrayList<>(list),
        new LinkedHashSet<>(list),
        new Hashtable<>(map),
        new ConcurrentHashMap<>(map),
        new TreeSet<>(list).descendingSet(),
        new TreeSet<>(list),
        new TreeMap<>(map),
        new ConcurrentSkipListSet<>(list),
        new ConcurrentSkipListMap<>(map),
        new PriorityQueue<>(list),
        new PriorityBlockingQueue<>(list),
        new EnumMap<>(sizes),
        EnumSet.of(Size.LARGE),
        new IdentityHashMap<>(sizes),
        new WeakHashMap<>(sizes),
        new AtomicReference<>("a"),
        list,
        Set.of(1),
        Map.of(1, "a"),
        Collections.singletonList(1),
        Collections.singleton(1),
        Collections.singletonMap(1, "a"),
        Collections.nCopies(3, "a"),
        Optional.of(1),
        Map.entry(1, "a"),
        new java.util.AbstractMap.SimpleImmutableEntry<>(1, "a"),
        new java.util.AbstractMap.SimpleEntry<>(1, "a"),
        Arrays.asList(1, 2),
        Collections.unmodifiableCollection(new ArrayList<>(list)),
        Collections.unmodifiableList(new ArrayList<>(list)),
        Collections.unmodifiableSet(new HashSet<>(list)),
        Collections.unmodifiableMap(map),
        new ArrayList<>(list).subList(0, 1),
        List.of(1, 2, 3).subList(0, 2),
        new LinkedHashMap<>(map).keySet(),
        new IdentityHashMap<>(sizes).keySet(),
        map.keySet(),
        map.values(),
        new LinkedHashMap<>(map).entrySet(),
        Map.of(1, "a", 2, "a").values(),
        Map.of(1, "a").keySet(),
        Map.of(1, "a").entrySet());
  }

  private static List<Object> forms() {
    External external = new External();
    external.text = "external";
    external.numbers = "true -2 3 4.5";
    ByKryo byKryo = new ByKryo();
    byKryo.number = 9;
    return List.of(
        new Kinds(true, (byte) 1, 'c', (short) 2, 3, 4, 5.5f, 6.25, "text", Size.LARGE),
        new String[] {"a", null},
        new Object[] {1, "row"},
        Single$.MODULE$,
        new Hooked("extra"),
        new Replaced("replaced"),
        external,
        byKryo,
        new Coded(5),
        new File("a"),
        Collections.synchronizedList(new ArrayList<>(List.of(1))));
  }

  private static List<Object> graphs() {
    Link shared = new Link(null);
    Link ring = new Link(null);
    ring.next = new HashSet<>(Set.of(new Link(ring)));
    Object chain = "end";
    for (int i = 0; i < 120; i++) {
      chain = new Link(chain);
    }
    return List.of(List.of(shared, shared), ring, chain);
  }

  /** Has a column for each way to pack text. */
  @SuppressWarnings("ArrayRecordComponent")
  record Texts(
      String words,
      String digits,
      String ascii,
      String repeated,
      String repeatedWords,
      String repeatedDigits,
      byte[] wordBytes,
      byte[] digitBytes,
      String longText) {}

  private static List<Object> text() {
    Random random = new Random(1);
    Prose prose = new Prose(50);
    List<String> sentences = random.ints(40, 85, 95).mapToObj(prose::next).toList();
    List<String> numbers =
        random.ints(40, 280, 300).mapToObj(bits -> new BigInteger(bits, random) + "").toList();
    List<Object> records = new ArrayList<>();
    for (int i = 0; i < 200; i++) {
      String digits =
          Long.toHexString(random.nextLong())
              + random.nextInt(99_999)
              + (i == 100 ? "patched" : "");
      records.add(
          new Texts(
              prose.next(30),
              digits,
              new String(random.ints(20, ' ', '~').toArray(), 0, 20),
              "kind " + i % 3,
              sentences.get(random.nextInt(40)),
              numbers.get(random.nextInt(40)),
              prose.next(30).getBytes(StandardCharsets.UTF_8),
              digits.getBytes(StandardCharsets.UTF_8),
              i % 40 == 39 ? prose.next(700) : null));
    }
    return records;
  }

  private static List<Object> encodings() {
    Random random = new Random(1);
    List<Object> records = new ArrayList<>();
    for (int i = 0; i < 120; i++) {
      records.add(
          new Columns(
              7,
              random.nextInt(200),
              1_000_000 + 101L * i + random.nextInt(3),
              i / 30 * 1_000_003L,
              1_000L * random.nextInt(200),
              i == 57 ? 1L << 40 : random.nextInt(8),
              random.nextDouble(),
              Math.sqrt(2 + Math.floorDiv(i, 40)) * Math.PI,
              i == 58 ? Math.PI : random.nextInt(9_999) / 100.0,
              "p" + i,
              i % 3 == 0 ? null : "c" + i % 2,
              i % 2 == 0 ? Size.SMALL : i));
    }
    long[] few = random.longs(5).toArray();
    records.add(random.ints(600, 0, few.length).mapToLong(index -> few[index]).toArray());
    records.add(random.longs(100).mapToObj(Long::toHexString).toList());
    return records;
  }
}
