package dev.sheaf.store.internal.packing;

import dev.sheaf.store.internal.packing.Rows.Layout;
import java.io.IOException;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.Random;

/** Jazzer's target: any bytes come back as they went in. See {@code docs/reference/codec.md}. */
public final class RoundTripFuzzer {
  private RoundTripFuzzer() {}

  public static void fuzzerTestOneInput(byte[] input) throws IOException {
    byte[] content = Frames.sealed(input);
    int change = Arrays.mismatch(content, Packing.unpack(Packing.pack(content)));
    if (change >= 0) {
      throw new AssertionError("The content changed at offset " + change);
    }
  }

  static List<byte[]> seeds() {
    Random random = new Random(1);
    List<byte[]> seeds = new ArrayList<>();
    while (seeds.size() < 120) {
      List<byte[]> rows = Rows.draw(Rows.anySchema(random), 200 << random.nextInt(5), random);
      if (rows.size() >= 4) {
        seeds.add(Rows.stream(List.of(Layout.values()).get(seeds.size() % 4), rows));
      }
    }
    for (int pairs = 4; pairs < 40; pairs += 4) {
      seeds.add(Frames.ofOnePair(pairs, random));
      seeds.add(Frames.mixed(pairs, random));
    }
    seeds.add(Rows.stream(Layout.SHUFFLE, Rows.draw(Rows.struct(Frames.LISTS), 30_000, random)));
    seeds.add(Rows.ofText(random));
    return seeds;
  }
}
