package dev.sheaf.spark.cache;

import static org.assertj.core.api.Assertions.assertThat;

import dev.sheaf.spark.internal.column.Conditions;
import dev.sheaf.store.internal.column.RowCondition;
import java.util.ArrayList;
import java.util.List;
import java.util.Random;
import java.util.function.Function;
import java.util.function.Supplier;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.apache.spark.sql.catalyst.InternalRow;
import org.apache.spark.sql.catalyst.expressions.And;
import org.apache.spark.sql.catalyst.expressions.Attribute;
import org.apache.spark.sql.catalyst.expressions.BindReferences;
import org.apache.spark.sql.catalyst.expressions.EqualNullSafe;
import org.apache.spark.sql.catalyst.expressions.EqualTo;
import org.apache.spark.sql.catalyst.expressions.Expression;
import org.apache.spark.sql.catalyst.expressions.GenericInternalRow;
import org.apache.spark.sql.catalyst.expressions.GreaterThan;
import org.apache.spark.sql.catalyst.expressions.GreaterThanOrEqual;
import org.apache.spark.sql.catalyst.expressions.In;
import org.apache.spark.sql.catalyst.expressions.IsNotNull;
import org.apache.spark.sql.catalyst.expressions.IsNull;
import org.apache.spark.sql.catalyst.expressions.LessThan;
import org.apache.spark.sql.catalyst.expressions.LessThanOrEqual;
import org.apache.spark.sql.catalyst.expressions.Literal;
import org.apache.spark.sql.catalyst.expressions.Not;
import org.apache.spark.sql.catalyst.expressions.Or;
import org.apache.spark.sql.catalyst.expressions.StartsWith;
import org.apache.spark.sql.catalyst.expressions.UnsafeRow;
import org.apache.spark.sql.catalyst.expressions.package$;
import org.apache.spark.sql.catalyst.types.DataTypeUtils;
import org.apache.spark.sql.execution.datasources.DataSourceStrategy$;
import org.apache.spark.sql.sources.Filter;
import org.apache.spark.sql.sources.StringStartsWith;
import org.apache.spark.sql.types.DataType;
import org.apache.spark.sql.types.StringType;
import org.apache.spark.sql.types.StructType;
import org.apache.spark.unsafe.types.UTF8String;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.MethodSource;
import scala.Option;
import scala.collection.JavaConverters;

/** Generated filters against Catalyst's own evaluation of them. */
@SuppressWarnings("deprecation") // JavaConverters is in both of Scala's versions.
class ConditionsIT {
  private static final int ROUNDS = Integer.getInteger("sheaf.seeds", 4);

  static Stream<DataType> orderedTypes() {
    return RandomTable.LEAVES.stream()
        .filter(type -> !type.typeName().matches("void|interval|variant|geometry.*"));
  }

  @ParameterizedTest
  @MethodSource("orderedTypes")
  void noRowThatPassesIsDropped(DataType type) {
    for (int seed = 0; seed < ROUNDS; seed++) {
      RandomTable table = new RandomTable(seed);
      StructType schema = RandomTable.structOf(List.of(type, table.schema(2, 2)));
      List<UnsafeRow> rows =
          PackedBatch.of(schema, table.rows(schema, seed % 2 == 0 ? 2 : 30))
              .read(RowCondition.ALWAYS);
      PackedBatch packed = PackedBatch.of(schema, rows);
      List<Attribute> columns = List.of(DataTypeUtils.toAttributes(schema).head());
      var input = package$.MODULE$.AttributeSeq(JavaConverters.asScalaBuffer(columns).toList());
      Supplier<Object> others = table.present(type);
      Random random = table.random();
      Supplier<Expression> literals =
          () -> {
            InternalRow row = rows.get(random.nextInt(rows.size()));
            return new Literal(random.nextInt(3) == 0 ? others.get() : row.get(0, type), type);
          };
      for (int trial = 0; trial < 12; trial++) {
        Expression predicate = predicate(columns.get(0), literals, random, 2);
        Expression bound = BindReferences.bindReference(predicate, input, false);
        List<UnsafeRow> passing = rows.stream().filter(row -> passes(bound, row)).toList();
        List<RowCondition> conditions = new ArrayList<>();
        conditions.add(Conditions.ofExpressions(List.of(predicate), columns));
        sourceFilter(predicate)
            .foreach(filter -> conditions.add(Conditions.ofFilters(new Filter[] {filter}, schema)));

        for (RowCondition condition : conditions) {
          assertThat(packed.read(condition).stream().filter(row -> passes(bound, row)).toList())
              .as("%s", bound.getClass())
              .isEqualTo(passing);
          assertThat(passing.isEmpty() || condition.mayMatch(packed.bounds()::get)).isTrue();
        }
      }
    }
  }

  private static boolean passes(Expression bound, InternalRow row) {
    return Boolean.TRUE.equals(bound.eval(row));
  }

  private static Option<Filter> sourceFilter(Expression predicate) {
    try {
      return DataSourceStrategy$.MODULE$.translateFilter(predicate, false);
    } catch (Exception noJavaValue) {
      return Option.empty();
    }
  }

  private static Expression predicate(
      Attribute column, Supplier<Expression> literals, Random random, int depth) {
    Supplier<Expression> inner = () -> predicate(column, literals, random, depth - 1);
    boolean flipped = random.nextBoolean();
    Expression left = flipped ? literals.get() : column;
    Expression right = flipped ? column : literals.get();
    return switch (random.nextInt(depth == 0 ? 10 : 17)) {
      case 0 -> new EqualTo(left, right);
      case 1 -> new EqualNullSafe(left, right);
      case 2 -> new LessThan(left, right);
      case 3 -> new LessThanOrEqual(left, right);
      case 4 -> new GreaterThan(left, right);
      case 5 -> new GreaterThanOrEqual(left, right);
      case 6 -> flipped ? new IsNull(column) : new IsNotNull(column);
      case 7, 8 ->
          new In(
              column,
              JavaConverters.asScalaBuffer(Stream.generate(literals).limit(3).toList()).toList());
      case 9 ->
          column.dataType() instanceof StringType
              ? new StartsWith(left, right)
              : new EqualTo(left, right);
      case 10, 11 -> new And(inner.get(), inner.get());
      case 12, 13 -> new Or(inner.get(), inner.get());
      default -> new Not(inner.get());
    };
  }

  @Test
  void rowsAndBatchesThatCannotPassAreDropped() {
    StructType schema = StructType.fromDDL("n int, s string");
    PackedBatch packed =
        PackedBatch.of(
            schema,
            IntStream.range(100, 200)
                .mapToObj(
                    n ->
                        new GenericInternalRow(
                            new Object[] {n, UTF8String.fromString("Customer#000" + n)}))
                .toList());
    Function<Filter, RowCondition> of =
        filter -> Conditions.ofFilters(new Filter[] {filter}, schema);

    assertThat(packed.read(of.apply(new StringStartsWith("s", "Customer#00012")))).hasSize(10);
    assertThat(packed.read(of.apply(new org.apache.spark.sql.sources.LessThan("n", 103))))
        .hasSize(3);
    assertThat(
            Stream.of(
                new StringStartsWith("s", "Customer#0002"),
                new org.apache.spark.sql.sources.GreaterThan("n", 199),
                new org.apache.spark.sql.sources.IsNull("n")))
        .noneMatch(filter -> of.apply(filter).mayMatch(packed.bounds()::get));
  }
}
