package dev.sheaf.bench.shapes;

import static dev.sheaf.bench.shapes.Synthetic.pick;
import static dev.sheaf.bench.shapes.Synthetic.words;
import static dev.sheaf.cli.records.RecordSource.fresh;

import java.io.Serializable;
import java.util.HashMap;
import java.util.HexFormat;
import java.util.List;
import java.util.Map;
import java.util.SplittableRandom;

/** A web log entry: a map of attributes, and text that hardly ever repeats. */
public final class PageView implements Serializable {
  private static final List<String> BROWSERS = List.of("Chrome", "Safari", "Edge", "Firefox");
  private static final List<String> LANGUAGES = List.of("en-US", "es", "de", "fr", "ja", "pt-BR");

  public final long time;
  public final String session;
  public final String path;
  public final String title;
  public final Map<String, String> attributes = new HashMap<>();

  PageView(int index, SplittableRandom random) {
    time = 1_700_000_000_000L + index * 20L + random.nextInt(20);
    session = HexFormat.of().toHexDigits(random.nextLong());
    path = "/" + words(random, random.nextInt(2, 5), '/') + "?id=" + random.nextInt(10_000_000);
    title = words(random, random.nextInt(3, 10), ' ');
    attributes.put(fresh("browser"), pick(random, BROWSERS));
    attributes.put(fresh("language"), pick(random, LANGUAGES));
    if (random.nextBoolean()) {
      attributes.put(fresh("campaign"), words(random, 2, '-'));
    }
    if (random.nextInt(4) == 0) {
      attributes.put(fresh("experiment"), Integer.toString(random.nextInt(500)));
    }
  }
}
