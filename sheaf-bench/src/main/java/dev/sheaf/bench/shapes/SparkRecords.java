package dev.sheaf.bench.shapes;

import static dev.sheaf.bench.shapes.Synthetic.skewed;
import static dev.sheaf.bench.shapes.Synthetic.words;

import java.io.Serializable;
import java.util.SplittableRandom;
import java.util.function.Supplier;
import java.util.stream.Stream;
import org.apache.spark.ml.linalg.DenseVector;
import org.apache.spark.ml.linalg.SparseVector;
import org.apache.spark.sql.catalyst.expressions.GenericRow;
import org.apache.spark.sql.catalyst.expressions.GenericRowWithSchema;
import org.apache.spark.sql.types.StructType;
import scala.Option;
import scala.Tuple2;
import scala.Tuple3;
import scala.collection.immutable.Seq;
import scala.jdk.javaapi.CollectionConverters;

/** Records of Scala's and Spark's own types. */
final class SparkRecords {
  private static final StructType SALE =
      StructType.fromDDL(
          "id long, day date, store int, customer long, item int, quantity int, price double,"
              + " discount double, returned boolean, channel string");

  private SparkRecords() {}

  /** What scalac makes of a case class, as far as a serializer can tell. */
  static final class Customer implements Serializable {
    final long id;
    final String name;
    final Option<String> email;
    final Option<Integer> age;
    final Option<Address> address;
    final Seq<String> tags;

    Customer(int index, SplittableRandom random) {
      id = index;
      name = words(random, 2, ' ');
      email = Option.apply(random.nextBoolean() ? words(random, 2, '@') : null);
      age = Option.apply(random.nextInt(4) != 0 ? random.nextInt(18, 90) : null);
      address = Option.apply(random.nextInt(4) != 0 ? new Address(random) : null);
      tags = some(random.nextInt(4), () -> words(random, 1, ' ')).toList();
    }
  }

  static final class Address implements Serializable {
    final String street;
    final int zip;

    Address(SplittableRandom random) {
      street = words(random, 2, ' ');
      zip = random.nextInt(100_000);
    }
  }

  private static <T> scala.collection.Iterable<T> some(int count, Supplier<T> element) {
    return CollectionConverters.asScala(Stream.generate(element).limit(count).toList());
  }

  /** A list, a vector and a buffer. */
  static Object sequences(int index, SplittableRandom random) {
    return new Tuple3<>(
        some(random.nextInt(12), () -> skewed(random, 100_000)).toList(),
        some(random.nextInt(6), () -> words(random, 1, ' ')).toVector(),
        some(random.nextInt(8), () -> random.nextInt(50_000) / 100.0).toBuffer());
  }

  /** A map and a set. Up to four entries, Scala has a class for each size. */
  static Object tables(int index, SplittableRandom random) {
    return new Tuple2<>(
        scala.collection.immutable.Map$.MODULE$.from(
            some(
                random.nextInt(9),
                () -> new Tuple2<>(words(random, 1, ' '), skewed(random, 1000)))),
        some(random.nextInt(9), () -> random.nextLong(100_000)).toSet());
  }

  /** An array as a {@code Seq}, and a pair of primitives, which has a class of its own. */
  static Object wrapped(int index, SplittableRandom random) {
    String[] texts = words(random, random.nextInt(1, 6), ' ').split(" ", -1);
    return new Tuple2<>(
        new scala.Tuple2$mcJD$sp(index, random.nextInt(50_000) / 100.0),
        scala.collection.immutable.ArraySeq.unsafeWrapArray(texts));
  }

  static Object schemaRow(int index, SplittableRandom random) {
    return new GenericRowWithSchema(((GenericRow) Synthetic.saleRow(index, random)).values(), SALE);
  }

  static Object dense(int index, SplittableRandom random) {
    return new DenseVector(random.doubles(100).toArray());
  }

  /** Counts of terms. */
  static Object sparse(int index, SplittableRandom random) {
    int[] terms = random.ints(random.nextInt(5, 60), 0, 1 << 18).sorted().distinct().toArray();
    double[] counts = new double[terms.length];
    for (int i = 0; i < counts.length; i++) {
      counts[i] = 1 + skewed(random, 10);
    }
    return new SparseVector(1 << 18, terms, counts);
  }
}
