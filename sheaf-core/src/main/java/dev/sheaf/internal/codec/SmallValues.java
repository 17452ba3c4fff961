package dev.sheaf.internal.codec;

import dev.sheaf.internal.frame.StringSink;
import dev.sheaf.internal.frame.StringSource;
import dev.sheaf.internal.graph.Codec;
import dev.sheaf.internal.graph.ReadSite;
import dev.sheaf.internal.graph.ValueReader;
import dev.sheaf.internal.graph.ValueWriter;
import dev.sheaf.internal.graph.WriteSite;
import java.io.ByteArrayOutputStream;
import java.math.MathContext;
import java.math.RoundingMode;
import java.net.URI;
import java.util.Arrays;
import java.util.BitSet;
import java.util.Currency;
import java.util.List;
import java.util.Locale;
import java.util.concurrent.atomic.AtomicBoolean;

/**
 * Values of the JDK that records often hold, and that Java serialization refuses or takes
 * microseconds for. Every Scala {@code BigDecimal} has a {@link MathContext}.
 */
final class SmallValues {
  private SmallValues() {}

  @SuppressWarnings("EnumOrdinal")
  static List<Codec> codecs() {
    return List.of(
        ValueCodec.ofTwoLongs(
            58,
            MathContext.class,
            MathContext::getPrecision,
            context -> context.getRoundingMode().ordinal(),
            SmallValues::mathContext),
        ValueCodec.of(59, Locale.class, SmallValues::localeWriter, SmallValues::localeReader),
        ValueCodec.ofSharedText(60, URI.class, URI::toString, URI::create),
        ValueCodec.ofName(61, Currency.class, Currency::getCurrencyCode, Currency::getInstance),
        ValueCodec.ofLong(
                62, AtomicBoolean.class, flag -> flag.get() ? 1 : 0, n -> new AtomicBoolean(n != 0))
            .mutable(flag -> new AtomicBoolean(flag.get())),
        ValueCodec.ofBytes(63, BitSet.class, SmallValues::allBits, SmallValues::bitSet),
        ValueCodec.ofBytes(
            106,
            ByteArrayOutputStream.class,
            ByteArrayOutputStream::toByteArray,
            SmallValues::buffer));
  }

  /** The clear bits at the end count too: a Bloom filter takes its modulus from {@code size()}. */
  private static byte[] allBits(BitSet bits) {
    return Arrays.copyOf(bits.toByteArray(), bits.size() >>> 3);
  }

  private static BitSet bitSet(byte[] bytes) {
    BitSet bits = new BitSet((int) Math.min(8L * bytes.length, Integer.MAX_VALUE));
    bits.or(BitSet.valueOf(bytes));
    return bits;
  }

  private static ByteArrayOutputStream buffer(byte[] content) {
    ByteArrayOutputStream buffer = new ByteArrayOutputStream(content.length);
    buffer.writeBytes(content);
    return buffer;
  }

  private static MathContext mathContext(long precision, long rounding) {
    MathContext context = new MathContext((int) precision, RoundingMode.valueOf((int) rounding));
    return context.equals(MathContext.DECIMAL128) ? MathContext.DECIMAL128 : context; // Scala's.
  }

  /**
   * Writes a locale. Only a language tag keeps scripts and extensions, and only the separate parts
   * keep ill-formed values.
   */
  private static ValueWriter localeWriter(WriteSite site) {
    StringSink tags = site.strings();
    StringSink languages = site.strings();
    StringSink countries = site.strings();
    StringSink variants = site.strings();
    return ValueWriter.of(
        value -> {
          Locale locale = (Locale) value;
          boolean tagged = locale.hasExtensions() || !locale.getScript().isEmpty();
          String tag = tagged ? locale.toLanguageTag() : null;
          if (tag != null && !fromTag(tag, locale.getLanguage()).equals(locale)) {
            throw site.failure(
                Locale.class, "has no language tag that gives it back: " + locale, null);
          }
          tags.add(tag);
          languages.add(locale.getLanguage());
          countries.add(locale.getCountry());
          variants.add(locale.getVariant());
        });
  }

  /** A tag does not tell the language "und" from none. */
  private static Locale fromTag(String tag, String language) {
    return language.equals("und")
        ? new Locale.Builder().setLanguageTag(tag).setLanguage(language).build()
        : Locale.forLanguageTag(tag);
  }

  @SuppressWarnings("deprecation") // Its replacement is not in Java 17.
  private static ValueReader localeReader(ReadSite site) {
    StringSource tags = site.strings();
    StringSource languages = site.strings();
    StringSource countries = site.strings();
    StringSource variants = site.strings();
    RecentLookups<RecentLookups<Locale>> usual =
        new RecentLookups<>(
            language -> new RecentLookups<>(country -> new Locale(language, country)));
    return ValueReader.ofEach(
        () -> {
          String tag = tags.next();
          String language = languages.nextPresent();
          String country = countries.nextPresent();
          String variant = variants.nextPresent();
          if (tag != null) {
            return fromTag(tag, language);
          }
          return variant.isEmpty()
              ? usual.apply(language).apply(country)
              : new Locale(language, country, variant);
        },
        tags,
        languages,
        countries,
        variants);
  }
}
