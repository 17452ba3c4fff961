package dev.sheaf.bench.shapes;

import static dev.sheaf.bench.shapes.Synthetic.words;

import java.io.Serializable;
import java.math.BigDecimal;
import java.sql.Timestamp;
import java.time.DayOfWeek;
import java.time.Instant;
import java.util.ArrayList;
import java.util.EnumSet;
import java.util.HashSet;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.SplittableRandom;
import java.util.TreeMap;
import java.util.UUID;
import org.jspecify.annotations.Nullable;

/** Shapes as applications model their data: mutable classes, boxes, small collections and prose. */
public final class Models {
  private static final long NOW = 1_700_000_000_000L;

  private Models() {}

  /** Values of the JDK. */
  public static final class Trade implements Serializable {
    public UUID id;
    public Instant at;
    public BigDecimal price;
    public long quantity;
    public String symbol;

    Trade(int index, SplittableRandom random) {
      id = new UUID(random.nextLong(), random.nextLong());
      at = Instant.ofEpochMilli(NOW + 7L * index + random.nextInt(7));
      price = BigDecimal.valueOf(random.nextInt(1_000_000), 2);
      quantity = random.nextInt(1000);
      symbol = "S" + Synthetic.skewed(random, 500);
    }
  }

  /** An entity as a database mapper has it, with every number in a box. */
  public static final class Member implements Serializable {
    public Long id;
    public @Nullable Integer age;
    public Double score;
    public Boolean active;
    public String email;
    public Timestamp joined;

    Member(int index, SplittableRandom random) {
      id = (long) index;
      age = random.nextInt(9) == 0 ? null : random.nextInt(90);
      score = random.nextDouble();
      active = random.nextBoolean();
      email = words(random, 2, '.') + "@example.com";
      joined = new Timestamp(NOW + random.nextInt());
    }
  }

  /** One small collection of each of three kinds. */
  public static final class Profile implements Serializable {
    public Set<String> tags = new HashSet<>();
    public Map<Integer, Double> scores = new TreeMap<>();
    public Set<DayOfWeek> days = EnumSet.noneOf(DayOfWeek.class);

    Profile(int index, SplittableRandom random) {
      for (int i = 0; i < 4; i++) {
        tags.add("tag" + Synthetic.skewed(random, 100));
        scores.put(random.nextInt(100), random.nextInt(100) / 4.0);
        days.add(DayOfWeek.of(1 + random.nextInt(7)));
      }
    }
  }

  /** A mutable point of an outline. */
  public static final class Corner implements Serializable {
    public int x;
    public double y;

    Corner(SplittableRandom random) {
      x = random.nextInt(10_000);
      y = random.nextInt(10_000) / 10.0;
    }
  }

  static Object outline(int index, SplittableRandom random) {
    List<Corner> corners = new ArrayList<>();
    for (int i = random.nextInt(20, 200); i > 0; i--) {
      corners.add(new Corner(random));
    }
    return corners;
  }

  static Object article(int index, SplittableRandom random) {
    return words(random, random.nextInt(50, 400), ' ');
  }

  static Object logLine(int index, SplittableRandom random) {
    return Instant.ofEpochMilli(NOW + 13L * index)
        + " INFO [worker-"
        + random.nextInt(8)
        + "] Finished "
        + words(random, 4, ' ');
  }

  static Object cells(int index, SplittableRandom random) {
    return new String[] {
      String.valueOf(index),
      words(random, 1, ' '),
      "kind" + random.nextInt(10),
      String.valueOf(random.nextInt(100_000) / 100.0)
    };
  }

  static Object neighbours(int index, SplittableRandom random) {
    return random.longs(random.nextInt(40), 0, 10_000_000).sorted().toArray();
  }

  /** A parsed JSON document, two levels deep. */
  static Object document(int index, SplittableRandom random) {
    Map<String, Object> document = object(random);
    document.put("owner", object(random));
    document.put("path", new ArrayList<>(List.of(words(random, 1, ' '), random.nextInt(99))));
    return document;
  }

  private static Map<String, Object> object(SplittableRandom random) {
    Map<String, Object> object = new LinkedHashMap<>();
    object.put("id", random.nextLong(1_000_000));
    object.put("name", words(random, 1, ' '));
    object.put("open", random.nextBoolean());
    object.put("share", random.nextInt(10_000) / 100.0);
    return object;
  }
}
