package dev.sheaf.bench.shapes;

import java.io.Serializable;
import java.util.ArrayList;
import java.util.List;
import java.util.SplittableRandom;
import org.jspecify.annotations.Nullable;

/** Shapes that leave columns little to gain: many small objects, or values that do not pack. */
public final class HardShapes {
  private HardShapes() {}

  /** One of the 300 objects of a track. */
  public static final class Point implements Serializable {
    public final int x;
    public final int y;
    public final long time;

    Point(int x, int y, long time) {
      this.x = x;
      this.y = y;
      this.time = time;
    }
  }

  /** A node of a binary tree. */
  public static final class Node implements Serializable {
    public final int value;
    public final @Nullable Node left;
    public final @Nullable Node right;

    Node(SplittableRandom random, int depth) {
      value = random.nextInt(1000);
      left = depth > 0 && random.nextInt(4) != 0 ? new Node(random, depth - 1) : null;
      right = depth > 0 && random.nextInt(4) != 0 ? new Node(random, depth - 1) : null;
    }
  }

  static Object track(int index, SplittableRandom random) {
    List<Point> points = new ArrayList<>();
    for (int i = 0; i < 300; i++) {
      points.add(new Point(random.nextInt(4096), random.nextInt(4096), index * 300L + i));
    }
    return points;
  }

  static Object tree(int index, SplittableRandom random) {
    return new Node(random, 3);
  }

  static Object embedding(int index, SplittableRandom random) {
    float[] floats = new float[128];
    for (int i = 0; i < floats.length; i++) {
      floats[i] = random.nextFloat();
    }
    return floats;
  }

  static Object blob(int index, SplittableRandom random) {
    byte[] bytes = new byte[random.nextInt(100, 400)];
    random.nextBytes(bytes);
    return bytes;
  }

  static Object cyrillic(int index, SplittableRandom random) {
    char[] letters = Synthetic.words(random, random.nextInt(1, 6), ' ').toCharArray();
    for (int i = 0; i < letters.length; i++) {
      letters[i] = letters[i] == ' ' ? ' ' : (char) (letters[i] - 'a' + 0x430);
    }
    return new String(letters);
  }

  static Object boxes(int index, SplittableRandom random) {
    return new ArrayList<>(random.ints(random.nextInt(5, 35), 0, 100_000).boxed().toList());
  }

  static Object number(int index, SplittableRandom random) {
    return random.nextLong(1L << 40);
  }
}
