package dev.sheaf.sql.scan;

import static org.assertj.core.api.Assertions.assertThat;

import dev.sheaf.RecordWriter;
import dev.sheaf.Sheaf;
import dev.sheaf.internal.ClassFreeReading;
import dev.sheaf.internal.plan.StoredObject;
import dev.sheaf.internal.scan.ScanFilter;
import dev.sheaf.sql.Expression;
import dev.sheaf.sql.ExpressionException;
import dev.sheaf.sql.internal.resolve.Resolver;
import dev.sheaf.sql.internal.scan.Projection;
import dev.sheaf.sql.internal.stored.StoredExpression;
import dev.sheaf.sql.internal.stored.StoredSchema;
import dev.sheaf.sql.internal.tree.Node.Column;
import dev.sheaf.sql.internal.type.Slot;
import dev.sheaf.sql.scan.Sales.Sale;
import dev.sheaf.store.ObjectFile;
import dev.sheaf.store.internal.file.FileAccess;
import dev.sheaf.store.internal.file.ObjectFileReader;
import java.io.ByteArrayInputStream;
import java.io.ByteArrayOutputStream;
import java.io.IOException;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.Collection;
import java.util.List;
import java.util.Map;
import java.util.function.Function;
import java.util.stream.LongStream;
import java.util.stream.Stream;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.MethodSource;

/** A scan equals reading everything and then filtering. {@code -Dsheaf.seeds=N} tries more. */
class ScanPropertyTest {
  private static final Sheaf SHEAF = Sheaf.create();

  @TempDir Path folder;

  static LongStream seeds() {
    return LongStream.range(0, Long.getLong("sheaf.seeds", 12));
  }

  /** What a reader gives, and then the message of its failure if it has one. */
  private static <T> List<String> outcome(Iterable<T> records, Function<T, String> show) {
    List<String> seen = new ArrayList<>();
    try {
      records.forEach(record -> seen.add(record == null ? "null" : show.apply(record)));
    } catch (ExpressionException e) {
      seen.add(e.getMessage());
    }
    return seen;
  }

  private static String show(Sale sale) {
    return List.of(
            sale.id(),
            "" + sale.text() + sale.word() + sale.price() + sale.at() + sale.d() + sale.items(),
            sale.work() == null ? "" : sale.work().city + sale.work().zip,
            Arrays.toString(sale.scores()))
        .toString();
  }

  @ParameterizedTest
  @MethodSource("seeds")
  void withClassesAndWithout(long seed) throws IOException {
    Sales generator = new Sales(seed);
    List<Sale> sales = generator.records(2500);
    Path path = folder.resolve("sales");
    ObjectFile.at(path).write(sales);
    ByteArrayOutputStream stream = new ByteArrayOutputStream();
    try (RecordWriter<Sale> writer = SHEAF.writer(stream)) {
      sales.forEach(writer::write);
    }
    Slot schema = schemaOf(path);

    for (int i = 0; i < 40; i++) {
      String text = generator.filter(i % 4);
      Expression<Sale> filter = Expression.compile(text, Sale.class);
      Iterable<Sale> passing = () -> sales.stream().filter(filter).iterator();
      List<String> expected = outcome(passing, ScanPropertyTest::show);
      ByteArrayInputStream in = new ByteArrayInputStream(stream.toByteArray());
      assertThat(outcome(SHEAF.reader(in, Sale.class, filter), ScanPropertyTest::show))
          .as(text)
          .isEqualTo(expected);
      assertThat(outcome(ObjectFile.at(path).read(Sale.class, filter), ScanPropertyTest::show))
          .as(text)
          .isEqualTo(expected);
      ScanFilter stored = new StoredExpression(Resolver.resolve(text, schema)).newScanFilter();
      assertThat(outcome(read(path, stored), sale -> "" + ((StoredObject) sale).parts().get(0)))
          .as(text)
          .isEqualTo(outcome(passing, sale -> "" + sale.id()));
    }
  }

  @ParameterizedTest
  @MethodSource("seeds")
  void chosenColumnsEqualThoseOfWholeRecords(long seed) throws IOException {
    Path path = folder.resolve("sales");
    ObjectFile.at(path).write(new Sales(seed).records(2500));
    Slot schema = schemaOf(path);
    for (String names :
        List.of("id,s,f,d,b,c,boxed,word,text,day,key,maybe", "date,at,local,price", "tags,home")) {
      List<Column> columns =
          Stream.of(names.split(",")).map(n -> (Column) Resolver.resolve(n, schema)).toList();
      StoredExpression filter = new StoredExpression(Resolver.resolve("s > 1", schema));
      Projection projection = new Projection(filter.newScanFilter(), columns);
      Function<Object, String> show = row -> flatten(Arrays.asList(projection.valuesOf(row)), 3);

      assertThat(outcome(read(path, projection), show))
          .hasSizeGreaterThan(0)
          .isEqualTo(outcome(read(path, filter.newScanFilter()), show));
    }
  }

  private static String flatten(Object value, int depth) {
    Collection<?> parts =
        value instanceof StoredObject object
            ? object.parts()
            : value instanceof Map<?, ?> map ? map.values() : value instanceof List<?> l ? l : null;
    if (parts == null || depth == 0) {
      return parts == null ? String.valueOf(value) : "...";
    }
    return parts.stream().map(part -> flatten(part, depth - 1)).toList().toString();
  }

  private static Slot schemaOf(Path path) throws IOException {
    try (ObjectFileReader file = ObjectFileReader.open(FileAccess.open(path))) {
      return StoredSchema.of(List.of(file.outline()));
    }
  }

  private static Iterable<Object> read(Path path, ScanFilter scanFilter) throws IOException {
    ObjectFileReader file = ObjectFileReader.open(FileAccess.open(path));
    return () -> file.read(file.blocks(), Object.class, scanFilter, new ClassFreeReading()::open);
  }
}
