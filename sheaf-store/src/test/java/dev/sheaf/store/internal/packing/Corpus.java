package dev.sheaf.store.internal.packing;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;

/** Writes each fuzz target's seeds into a folder of its name. */
public final class Corpus {
  private Corpus() {}

  public static void main(String[] arguments) throws IOException {
    write("RoundTripFuzzer", RoundTripFuzzer.seeds());
    write("ReaderFuzzer", ReaderFuzzer.seeds());
  }

  private static void write(String target, List<byte[]> seeds) throws IOException {
    Path folder = Files.createDirectories(Path.of(target));
    for (int i = 0; i < seeds.size(); i++) {
      Files.write(folder.resolve("seed-" + i), seeds.get(i));
    }
  }
}
