package dev.sheaf.bench.shapes;

import dev.sheaf.bench.shapes.Synthetic.Generator;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.SplittableRandom;
import java.util.function.BinaryOperator;
import java.util.function.UnaryOperator;
import java.util.stream.Stream;
import org.apache.spark.sql.catalyst.expressions.And;
import org.apache.spark.sql.catalyst.expressions.BitwiseAnd;
import org.apache.spark.sql.catalyst.expressions.BitwiseOr;
import org.apache.spark.sql.catalyst.expressions.BitwiseXor;
import org.apache.spark.sql.catalyst.expressions.BoundReference;
import org.apache.spark.sql.catalyst.expressions.EqualNullSafe;
import org.apache.spark.sql.catalyst.expressions.EqualTo;
import org.apache.spark.sql.catalyst.expressions.Expression;
import org.apache.spark.sql.catalyst.expressions.GreaterThan;
import org.apache.spark.sql.catalyst.expressions.GreaterThanOrEqual;
import org.apache.spark.sql.catalyst.expressions.IsNotNull;
import org.apache.spark.sql.catalyst.expressions.IsNull;
import org.apache.spark.sql.catalyst.expressions.LessThan;
import org.apache.spark.sql.catalyst.expressions.LessThanOrEqual;
import org.apache.spark.sql.catalyst.expressions.Literal;
import org.apache.spark.sql.catalyst.expressions.Not;
import org.apache.spark.sql.catalyst.expressions.Or;
import org.apache.spark.sql.types.DataTypes;
import scala.Some;
import scala.Tuple2;
import scala.Tuple3;

/** Random trees, in which few nodes have the same path of classes from the root. */
final class TreeRecords {
  private static final List<BinaryOperator<Expression>> BINARY =
      List.of(
          And::new,
          Or::new,
          EqualTo::new,
          EqualNullSafe::new,
          LessThan::new,
          LessThanOrEqual::new,
          GreaterThan::new,
          GreaterThanOrEqual::new,
          BitwiseAnd::new,
          BitwiseOr::new,
          BitwiseXor::new);
  private static final List<UnaryOperator<Expression>> UNARY =
      List.of(Not::new, IsNull::new, IsNotNull::new);

  private TreeRecords() {}

  static Expression expression(SplittableRandom random, int depth) {
    if (depth == 0) {
      return random.nextBoolean()
          ? new Literal(random.nextInt(1000), DataTypes.IntegerType)
          : new BoundReference(random.nextInt(20), DataTypes.IntegerType, true);
    }
    Expression first = expression(random, depth - 1);
    return random.nextInt(5) == 0
        ? UNARY.get(random.nextInt(UNARY.size())).apply(first)
        : BINARY.get(random.nextInt(BINARY.size())).apply(first, expression(random, depth - 1));
  }

  /** The nodes share no type, and declare their children as {@code Object}. */
  static Generator ofUnrelatedClasses(int count, int depth) {
    List<NewClass> classes =
        Stream.generate(() -> new NewClass(List.of(int.class, Object.class, Object.class)))
            .limit(count)
            .toList();
    return (index, random) -> node(classes, random, depth);
  }

  private static Object node(List<NewClass> classes, SplittableRandom random, int depth) {
    return depth == 0
        ? random.nextInt(1000)
        : classes
            .get(random.nextInt(classes.size()))
            .instance(type -> node(classes, random, type == int.class ? 0 : depth - 1));
  }

  static Object collections(SplittableRandom random, int depth) {
    if (depth == 0) {
      return random.nextBoolean() ? random.nextInt(1000) : Synthetic.words(random, 1, ' ');
    }
    Object first = collections(random, depth - 1);
    int kind = random.nextInt(6);
    if (kind == 0) {
      return new Some<>(first);
    }
    Object second = collections(random, depth - 1);
    return switch (kind) {
      case 1 -> new Tuple2<>(first, second);
      case 2 -> new Tuple3<>(first, depth, second);
      case 3 -> new Object[] {first, second};
      case 4 -> new ArrayList<>(List.of(first, second));
      default -> new HashMap<>(Map.of("left", first, "right", second));
    };
  }
}
