package dev.sheaf.spark.fidelity;

import dev.sheaf.spark.fixtures.Sample;
import java.io.Serializable;
import java.math.BigDecimal;
import java.math.BigInteger;
import java.sql.Date;
import java.sql.Timestamp;
import java.text.DecimalFormat;
import java.text.DecimalFormatSymbols;
import java.text.SimpleDateFormat;
import java.time.Instant;
import java.time.Period;
import java.time.ZonedDateTime;
import java.util.List;
import java.util.Locale;
import java.util.concurrent.locks.ReentrantLock;
import java.util.concurrent.locks.ReentrantReadWriteLock;
import java.util.function.Supplier;
import java.util.regex.Pattern;
import java.util.stream.Stream;
import org.junit.jupiter.api.DynamicTest;
import org.junit.jupiter.api.TestFactory;

/** JDK values whose fields stay out of reach under the options that Spark starts a JVM with. */
class ClosedPackagesIT {
  @TestFactory
  Stream<DynamicTest> values() {
    return Routes.testAll(
        equal("Instant", () -> Instant.MAX),
        equal("Period", () -> Period.of(1, -2, 3)),
        equal("ZonedDateTime", () -> ZonedDateTime.parse("2024-10-27T02:30+01:00[Europe/Paris]")),
        equal("BigDecimal", () -> new BigDecimal("1.500E+40")),
        equal("BigInteger", () -> BigInteger.ONE.shiftLeft(100).negate()),
        equal("Timestamp", () -> Timestamp.valueOf("2024-01-02 03:04:05.123456789")),
        equal("Date", () -> Date.valueOf("2024-01-02")),
        equal("SimpleDateFormat", () -> new SimpleDateFormat("d MMMM yyyy", Locale.FRANCE)),
        Sample.of(
            "DecimalFormat",
            () -> new DecimalFormat("#,##0.0", DecimalFormatSymbols.getInstance(Locale.GERMANY)),
            format -> format.format(1234.56)),
        Sample.of(
            "Pattern",
            () -> Pattern.compile("a+", Pattern.CASE_INSENSITIVE),
            pattern -> List.of(pattern.flags(), pattern.matcher("AA").matches())),
        Sample.of(
            "ReentrantLock",
            () -> new ReentrantLock(true),
            lock -> List.of(lock.isFair(), lock.tryLock())),
        Sample.of(
            "ReentrantReadWriteLock",
            () -> new ReentrantReadWriteLock(true),
            lock -> List.of(lock.isFair(), lock.readLock().tryLock(), lock.writeLock().tryLock())),
        Sample.of("serializable lambda", () -> greeting("hello", 3), Greeting::get).ofAnyClass());
  }

  private static Sample equal(String name, Supplier<Object> make) {
    return Sample.of(name, make, value -> value);
  }

  interface Greeting extends Supplier<String>, Serializable {}

  private static Greeting greeting(String word, int times) {
    return () -> word.repeat(times);
  }
}
