package dev.sheaf.internal.codec;

import static java.nio.charset.StandardCharsets.ISO_8859_1;

import dev.sheaf.internal.encoding.MalformedException;
import dev.sheaf.internal.encoding.Text;
import dev.sheaf.internal.frame.BytesSink;
import dev.sheaf.internal.frame.BytesSource;
import dev.sheaf.internal.frame.Lengths;
import dev.sheaf.internal.frame.LongSink;
import dev.sheaf.internal.frame.LongSource;
import dev.sheaf.internal.frame.StringSink;
import dev.sheaf.internal.frame.StringSource;
import dev.sheaf.internal.graph.Codec;
import dev.sheaf.internal.graph.ReadSite;
import dev.sheaf.internal.graph.ValueReader;
import dev.sheaf.internal.graph.ValueWriter;
import dev.sheaf.internal.graph.WriteSite;
import java.math.BigDecimal;
import java.math.BigInteger;
import org.jspecify.annotations.Nullable;

/** {@link BigInteger} and {@link BigDecimal}, as longs where they can be. */
final class BigNumbers {
  static final Codec INTEGER =
      ValueCodec.of(32, BigInteger.class, BigNumbers::integerWriter, BigNumbers::integerReader);
  static final Codec DECIMAL =
      ValueCodec.of(13, BigDecimal.class, BigNumbers::decimalWriter, BigNumbers::decimalReader);

  /** Every number of this many digits fits a long. */
  private static final int COMPACT_DIGITS = 18;

  // Written in place of a length in bytes, for a number that fits a long.
  private static final int COMPACT = 0;
  private static final int ROUND = -1;
  private static final int TEXT = -2;

  /**
   * A number of this many bits or more is stored as a string, so that equal numbers are stored
   * once.
   */
  private static final int TEXT_BITS = 32 * Byte.SIZE;

  /** Spark gives decimals 18 places, so that most end in this many zeros and overflow a long. */
  private static final int ZEROS = 12;

  private static final BigInteger POWER_OF_TEN = BigInteger.TEN.pow(ZEROS);
  private static final long POWER_OF_FIVE = POWER_OF_TEN.longValue() >> ZEROS;

  /**
   * The inverse of the power of five modulo 2^64. Multiplying by it divides a multiple of that
   * power exactly.
   */
  private static final long INVERSE =
      BigInteger.valueOf(POWER_OF_FIVE).modInverse(BigInteger.TWO.pow(Long.SIZE)).longValue();

  private BigNumbers() {}

  private static ValueWriter decimalWriter(WriteSite site) {
    LongSink heads = site.longs();
    LongSink compact = site.longs();
    ValueWriter large = INTEGER.writer(site);
    return new ValueWriter() {
      @Override
      public void write(Object value) {
        BigDecimal decimal = (BigDecimal) value;
        int scale = decimal.scale();
        if (decimal.precision() <= COMPACT_DIGITS) {
          heads.add(2L * scale);
          compact.add(decimal.scaleByPowerOfTen(scale).longValue());
        } else {
          heads.add(2L * scale + 1);
          large.write(decimal.unscaledValue());
        }
      }
    };
  }

  private static ValueReader decimalReader(ReadSite site) {
    LongSource heads = site.longs();
    LongSource compact = site.longs();
    ValueReader large = INTEGER.reader(site);
    return new ValueReader() {
      @Override
      public @Nullable Object read() {
        long head = heads.next();
        int scale = (int) (head >> 1);
        return (head & 1) == 0
            ? BigDecimal.valueOf(compact.next(), scale)
            : new BigDecimal((BigInteger) large.read(), scale);
      }

      @Override
      public void skip(int count) {
        int larges = (int) heads.skipAdding(count, 1);
        compact.skip(count - larges);
        large.skip(larges);
      }
    };
  }

  private static ValueWriter integerWriter(WriteSite site) {
    LongSink lengths = site.longs();
    LongSink compact = site.longs();
    LongSink round = site.longs();
    BytesSink bytes = site.bytes();
    StringSink texts = site.strings();
    return new ValueWriter() {
      @Override
      public void write(Object value) {
        BigInteger integer = (BigInteger) value;
        if (integer.bitLength() < Long.SIZE) {
          lengths.add(COMPACT);
          compact.add(integer.longValue());
          return;
        }
        long digits = withoutZeros(integer);
        if (digits != 0) {
          lengths.add(ROUND);
          round.add(digits);
        } else if (integer.bitLength() >= TEXT_BITS) {
          lengths.add(TEXT);
          if (isLong(integer)) {
            texts.addTextOf(integer, BigNumbers::toText);
          } else {
            texts.add(toText(integer));
          }
        } else {
          byte[] twosComplement = integer.toByteArray();
          lengths.add(twosComplement.length);
          bytes.add(twosComplement, 0, twosComplement.length);
        }
      }
    };
  }

  /** Whether its text is a long string, which a record holds only once. */
  private static boolean isLong(BigInteger integer) {
    return integer.bitLength() / Byte.SIZE + 1 >= Text.LONG_LENGTH;
  }

  private static String toText(BigInteger integer) {
    return new String(integer.toByteArray(), ISO_8859_1);
  }

  private static BigInteger fromText(String text) {
    if (text.isEmpty()) {
      throw new MalformedException("a number has no bytes");
    }
    return new BigInteger(text.getBytes(ISO_8859_1));
  }

  /** The long that gives the integer when {@link #ZEROS} follow it, or zero if there is none. */
  private static long withoutZeros(BigInteger integer) {
    if (integer.bitLength() >= 2 * Long.SIZE || integer.getLowestSetBit() < ZEROS) {
      return 0;
    }
    long digits = integer.shiftRight(ZEROS).longValue() * INVERSE;
    long high = integer.shiftRight(ZEROS + Long.SIZE).longValue();
    return Math.multiplyHigh(digits, POWER_OF_FIVE) == high ? digits : 0;
  }

  private static ValueReader integerReader(ReadSite site) {
    LongSource lengths = site.longs();
    LongSource compact = site.longs();
    LongSource round = site.longs();
    BytesSource bytes = site.bytes();
    StringSource texts = site.strings();
    return new ValueReader() {
      @Override
      public Object read() {
        long length = lengths.next();
        if (length == COMPACT) {
          return BigInteger.valueOf(compact.next());
        }
        if (length == TEXT) {
          BigInteger large = texts.nextAs(BigInteger.class, BigNumbers::fromText);
          if (isLong(large)) {
            site.noteSharing();
          }
          return large;
        }
        return length == ROUND
            ? POWER_OF_TEN.multiply(BigInteger.valueOf(round.next()))
            : new BigInteger(bytes.nextArray(Lengths.check(length)));
      }

      @Override
      public void skip(int count) {
        for (int i = 0; i < count; i++) {
          long length = lengths.next();
          if (length > 0) {
            bytes.skip(length);
          } else {
            (length == COMPACT ? compact : length == ROUND ? round : texts).skip(1);
          }
        }
      }
    };
  }
}
