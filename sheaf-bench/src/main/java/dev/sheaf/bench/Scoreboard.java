package dev.sheaf.bench;

import dev.sheaf.bench.peers.Peer;
import dev.sheaf.bench.shapes.Shape;
import java.util.ArrayList;
import java.util.Collections;
import java.util.EnumSet;
import java.util.List;
import java.util.Set;
import java.util.function.ToDoubleFunction;
import org.apache.commons.math3.stat.StatUtils;

/** Collects samples of time and bytes per record, and tabulates their medians. */
final class Scoreboard {
  private record Sample(Shape shape, Peer peer, double nanos, double bytes) {}

  private final List<Sample> samples = new ArrayList<>();
  private final Set<Shape> shapes = EnumSet.noneOf(Shape.class);
  private final Set<Peer> peers = EnumSet.noneOf(Peer.class);

  void add(Shape shape, Peer peer, double nanos, double bytes) {
    samples.add(new Sample(shape, peer, nanos, bytes));
    shapes.add(shape);
    peers.add(peer);
  }

  double nanos(Shape shape, Peer peer) {
    return median(shape, peer, Sample::nanos);
  }

  double bytes(Shape shape, Peer peer) {
    return median(shape, peer, Sample::bytes);
  }

  /** A row per shape and one of geometric means, with Sheaf's ratios to a baseline if both ran. */
  MarkdownTable table(Peer baseline) {
    boolean ratios = peers.contains(baseline) && peers.contains(Peer.SHEAF);
    List<String> header = new ArrayList<>(List.of("shape"));
    peers.forEach(peer -> header.add(peer.title()));
    if (ratios) {
      Collections.addAll(header, "speed vs " + baseline.title(), "bytes vs " + baseline.title());
    }
    MarkdownTable table = new MarkdownTable(header);
    for (Shape shape : shapes) {
      table.add(row(shape.toString(), Set.of(shape), baseline, ratios));
    }
    table.add(row("geometric mean", shapes, baseline, ratios));
    return table;
  }

  private List<String> row(String name, Set<Shape> over, Peer baseline, boolean ratios) {
    List<String> row = new ArrayList<>(List.of(name));
    for (Peer peer : peers) {
      row.add(
          "%,.0f ns, %.1f B"
              .formatted(mean(over, s -> nanos(s, peer)), mean(over, s -> bytes(s, peer))));
    }
    if (ratios) {
      row.add("%.2fx".formatted(mean(over, s -> nanos(s, baseline) / nanos(s, Peer.SHEAF))));
      row.add("%.2fx".formatted(mean(over, s -> bytes(s, Peer.SHEAF) / bytes(s, baseline))));
    }
    return row;
  }

  private double median(Shape shape, Peer peer, ToDoubleFunction<Sample> figure) {
    return StatUtils.percentile(
        samples.stream()
            .filter(s -> s.shape() == shape && s.peer() == peer)
            .mapToDouble(figure)
            .toArray(),
        50);
  }

  private static double mean(Set<Shape> over, ToDoubleFunction<Shape> figure) {
    return StatUtils.geometricMean(over.stream().mapToDouble(figure).toArray());
  }
}
