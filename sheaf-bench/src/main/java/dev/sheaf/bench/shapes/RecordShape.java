package dev.sheaf.bench.shapes;

import dev.sheaf.Sheaf;
import dev.sheaf.cli.records.LineItem;
import dev.sheaf.cli.records.RecordSource;
import dev.sheaf.cli.records.Tpch;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.sql.Timestamp;
import java.time.DayOfWeek;
import java.time.LocalDate;
import java.time.LocalDateTime;
import java.util.ArrayList;
import java.util.EnumSet;
import java.util.HashMap;
import java.util.List;
import java.util.Locale;
import java.util.Optional;
import org.apache.spark.sql.catalyst.expressions.GenericRow;
import org.jspecify.annotations.Nullable;
import scala.Tuple2;

/** A kind of record. */
public enum RecordShape {
  LINEITEM(null),
  ORDERS(null),
  PAIRS(null),
  PAGEVIEWS(null),
  SUBCLASSES(null),
  DOUBLES(null),
  ROWS(null),
  BIRDSTRIKES("birdstrikes.csv"),
  EARTHQUAKES("earthquakes.json"),
  WEATHER("seattle-weather-hourly-normals.csv"),
  TRACKS(null),
  TREES(null),
  FLOATS(null),
  BYTES(null),
  CYRILLIC(null),
  BOXES(null),
  LONGS(null),
  CASES(null),
  SEQUENCES(null),
  TABLES(null),
  WRAPPED(null),
  SCHEMAROWS(null),
  DENSE(null),
  SPARSE(null),
  VERSIONED(null),
  MANUAL(null),
  TRADES(null),
  MEMBERS(null),
  PROFILES(null),
  OUTLINES(null),
  ARTICLES(null),
  LOGLINES(null),
  CELLS(null),
  NEIGHBOURS(null),
  DOCUMENTS(null);

  /** Records as most jobs have them. */
  public static final List<RecordShape> USUAL = List.copyOf(EnumSet.range(LINEITEM, WEATHER));

  /** The usual shapes, and the {@link HardShapes}. */
  public static final List<RecordShape> PLAIN = List.copyOf(EnumSet.range(LINEITEM, LONGS));

  /** Scala's and Spark's types, and classes with hooks. Fory's core does not know Scala's. */
  public static final List<RecordShape> TYPES = List.copyOf(EnumSet.range(CASES, MANUAL));

  /** The classes in the plain shapes' records, for the peers that want them registered. */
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
          HardShapes.Point.class,
          HardShapes.Node.class,
          Models.Trade.class,
          Models.Member.class,
          Models.Profile.class,
          Models.Corner.class,
          DayOfWeek.class,
          Timestamp.class,
          ArrayList.class,
          HashMap.class,
          LocalDate.class,
          LocalDateTime.class,
          Object[].class,
          double[].class,
          float[].class);

  private final @Nullable String fileName;

  RecordShape(@Nullable String fileName) {
    this.fileName = fileName;
  }

  /** A new Sheaf with default settings, but that trusts the shapes' classes wherever they stand. */
  public static Sheaf sheaf() {
    return Sheaf.builder().allow(RecordShape.class.getPackageName() + ".*").build();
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
        case TRACKS -> Synthetic.source(count, HardShapes::track);
        case TREES -> Synthetic.source(count, HardShapes::tree);
        case FLOATS -> Synthetic.source(count, HardShapes::embedding);
        case BYTES -> Synthetic.source(count, HardShapes::blob);
        case CYRILLIC -> Synthetic.source(count, HardShapes::cyrillic);
        case BOXES -> Synthetic.source(count, HardShapes::boxes);
        case LONGS -> Synthetic.source(count, HardShapes::number);
        case CASES -> Synthetic.source(count, SparkRecords.Customer::new);
        case SEQUENCES -> Synthetic.source(count, SparkRecords::sequences);
        case TABLES -> Synthetic.source(count, SparkRecords::tables);
        case WRAPPED -> Synthetic.source(count, SparkRecords::wrapped);
        case SCHEMAROWS -> Synthetic.source(count, SparkRecords::schemaRow);
        case DENSE -> Synthetic.source(count, SparkRecords::dense);
        case SPARSE -> Synthetic.source(count, SparkRecords::sparse);
        case VERSIONED -> Synthetic.source(count, Hooked.Versioned::new);
        case MANUAL -> Synthetic.source(count, Hooked.Manual::new);
        case TRADES -> Synthetic.source(count, Models.Trade::new);
        case MEMBERS -> Synthetic.source(count, Models.Member::new);
        case PROFILES -> Synthetic.source(count, Models.Profile::new);
        case OUTLINES -> Synthetic.source(count, Models::outline);
        case ARTICLES -> Synthetic.source(count, Models::article);
        case LOGLINES -> Synthetic.source(count, Models::logLine);
        case CELLS -> Synthetic.source(count, Models::cells);
        case NEIGHBOURS -> Synthetic.source(count, Models::neighbours);
        case DOCUMENTS -> Synthetic.source(count, Models::document);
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
