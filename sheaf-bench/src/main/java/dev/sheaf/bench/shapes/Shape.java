package dev.sheaf.bench.shapes;

import dev.sheaf.cli.records.LineItem;
import dev.sheaf.cli.records.RecordSource;
import dev.sheaf.cli.records.Tpch;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.LocalDate;
import java.time.LocalDateTime;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Locale;
import java.util.Optional;
import org.apache.spark.sql.catalyst.expressions.GenericRow;
import org.jspecify.annotations.Nullable;
import scala.Tuple2;

/** A kind of record. */
public enum Shape {
  LINEITEM(null),
  ORDERS(null),
  PAIRS(null),
  PAGEVIEWS(null),
  SUBCLASSES(null),
  DOUBLES(null),
  ROWS(null),
  BIRDSTRIKES("birdstrikes.csv"),
  EARTHQUAKES("earthquakes.json"),
  WEATHER("seattle-weather-hourly-normals.csv");

  /** The classes in every shape's records, for the peers that want them registered. */
  public static final List<Class<?>> CLASSES =
      List.of(
          LineItem.class,
          Order.class,
          Tuple2.class,
          PageView.class,
          AccountEvent.Login.class,
          AccountEvent.Purchase.class,
          AccountEvent.Refund.class,
          AccountEvent.Search.class,
          AccountEvent.Device.class,
          GenericRow.class,
          BirdStrike.class,
          Earthquake.class,
          Earthquake.Properties.class,
          Earthquake.Geometry.class,
          WeatherHour.class,
          ArrayList.class,
          HashMap.class,
          LocalDate.class,
          LocalDateTime.class,
          Object[].class,
          double[].class);

  private final @Nullable String fileName;

  Shape(@Nullable String fileName) {
    this.fileName = fileName;
  }

  /** The file that this shape needs, if it is not in the folder named by {@code -Dsheaf.data}. */
  public Optional<Path> missingFile() {
    return !hasFile() || Files.exists(file()) ? Optional.empty() : Optional.of(file());
  }

  /** Generates {@code count} different records, or reads as many as this shape's file holds. */
  public RecordSource source(int count) {
    try {
      return switch (this) {
        case LINEITEM -> Tpch.lineItems(count);
        case ORDERS -> Order.source(count);
        case PAIRS -> Synthetic.source(count, Synthetic::wordCount);
        case PAGEVIEWS -> Synthetic.source(count, PageView::new);
        case SUBCLASSES -> Synthetic.source(count, AccountEvent::random);
        case DOUBLES -> Synthetic.source(count, Synthetic::vector);
        case ROWS -> Synthetic.source(count, Synthetic::saleRow);
        case BIRDSTRIKES -> RecordSource.of(SampleFiles.csv(file()), BirdStrike::new);
        case EARTHQUAKES -> RecordSource.of(SampleFiles.features(file()), Earthquake::new);
        case WEATHER -> WeatherHour.source(SampleFiles.csv(file()));
      };
    } catch (IOException e) {
      throw new UncheckedIOException(e);
    }
  }

  /** Whether the records come from a sample file. */
  public boolean hasFile() {
    return fileName != null;
  }

  /** The sample file of a shape that has one. */
  public Path file() {
    return Path.of(System.getProperty("sheaf.data", "../shared/data"), fileName);
  }

  @Override
  public String toString() {
    return name().toLowerCase(Locale.ROOT);
  }
}
