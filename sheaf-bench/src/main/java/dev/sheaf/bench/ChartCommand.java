package dev.sheaf.bench;

import dev.sheaf.bench.peers.Peer;
import java.io.IOException;
import java.nio.file.Path;
import java.util.List;
import java.util.concurrent.Callable;
import java.util.stream.DoubleStream;
import org.apache.commons.text.StringEscapeUtils;
import picocli.CommandLine.Command;
import picocli.CommandLine.Model.CommandSpec;
import picocli.CommandLine.Parameters;
import picocli.CommandLine.Spec;

@Command(name = "chart", description = "Draw the first table of `jobs` in a page as SVG.")
@SuppressWarnings("NullAway.Init") // picocli sets the fields.
final class ChartCommand implements Callable<Integer> {
  private static final String SPEED = "speed vs " + Peer.KRYO.title();
  private static final int TOP = 62;
  private static final int ROW = 22;
  private static final int PANEL = 250;

  @Spec CommandSpec spec;

  @Parameters(description = "What `jobs` printed, or a page that holds it.")
  Path page;

  private final StringBuilder svg = new StringBuilder();

  @Override
  public Integer call() throws IOException {
    ResultTable table = ResultTable.find(page, ": Shuffle into 16 ");
    List<List<String>> rows = table.rows();
    int speed = table.column(SPEED);
    svg.append(
        """
        <svg xmlns="http://www.w3.org/2000/svg" viewBox="0 0 740 %d" width="740" role="img"
          font-family="sans-serif" font-size="13" fill="#24292f">
        <title>A shuffle with Sheaf beside Spark's default Kryo</title>
        <rect width="100%%" height="100%%" fill="#fff"/>
        """
            .formatted(TOP + ROW * rows.size() + 26));
    text(12, 22, "font-weight=\"bold\"", "An RDD shuffle with Sheaf, beside Spark's default Kryo");
    for (int i = 0; i < rows.size(); i++) {
      String shape = rows.get(i).get(0).replaceFirst(" \\(.*", "");
      text(122, TOP + ROW * i + 13, "text-anchor=\"end\"", shape);
    }
    panel(130, "Speed (more is better)", table, speed, "#2f7d4f");
    panel(450, "Bytes (less is better)", table, speed + 1, "#3b6fb0");
    spec.commandLine().getOut().print(svg.append("</svg>\n"));
    spec.commandLine().getOut().flush();
    return 0;
  }

  private void panel(int left, String title, ResultTable table, int column, String colour) {
    List<List<String>> rows = table.rows();
    double[] ratios = table.ratios(column).stream().mapToDouble(Double::doubleValue).toArray();
    double unit = PANEL / Math.max(1, DoubleStream.of(ratios).max().orElseThrow());
    text(left, TOP - 12, "", title);
    for (int i = 0; i < ratios.length; i++) {
      boolean mean = i == ratios.length - 1;
      svg.append(
          "<rect x=\"%d\" y=\"%d\" width=\"%.0f\" height=\"16\" fill=\"%s\" opacity=\"%s\"/>\n"
              .formatted(left, TOP + ROW * i, unit * ratios[i], colour, mean ? "1" : "0.6"));
      int end = left + (int) (unit * ratios[i]) + 5;
      text(end, TOP + ROW * i + 13, mean ? "font-weight=\"bold\"" : "", rows.get(i).get(column));
    }
    int kryo = left + (int) unit;
    int bottom = TOP + ROW * rows.size();
    svg.append(
        "<path d=\"M%d %dV%d\" stroke=\"#24292f\" stroke-dasharray=\"3 3\"/>\n"
            .formatted(kryo, TOP - 4, bottom));
    text(kryo, bottom + 15, "text-anchor=\"middle\"", "Kryo");
  }

  private void text(int x, int y, String attributes, String text) {
    svg.append(
        "<text x=\"%d\" y=\"%d\" %s>%s</text>\n"
            .formatted(x, y, attributes, StringEscapeUtils.escapeXml10(text)));
  }
}
