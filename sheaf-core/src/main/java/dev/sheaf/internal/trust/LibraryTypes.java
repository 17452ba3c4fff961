package dev.sheaf.internal.trust;

import dev.sheaf.internal.reflect.JdkClasses;
import java.util.Collection;
import java.util.Map;
import java.util.regex.Pattern;

/**
 * The value and collection types of the JDK and of common libraries that every reader may build.
 */
final class LibraryTypes {
  private static final Pattern LISTED =
      Pattern.compile(
          String.join(
              "|",
              "java\\.lang\\.(Object|String.*|Boolean|Byte|Character|Short|Integer|Long|Float|Double"
                  + "|Number|Enum|Record|Class|StackTraceElement)",
              "java\\.(math|text|util|util\\.regex|util\\.concurrent\\.(atomic|locks))\\.[^.]+",
              "java\\.util\\.concurrent\\.(ConcurrentHashMap\\$Segment|SynchronousQueue\\$.*|CompletableFuture)",
              "java\\.time\\..+",
              "java\\.sql\\.(Date|Time|Timestamp)",
              "java\\.net\\.(URI|Inet(4|6|Socket)?Address)",
              "java\\.io\\.(File|ByteArrayOutputStream)|java\\.nio\\.(ByteBuffer|charset\\.Charset)",
              "sun\\.util\\.calendar\\.ZoneInfo",
              "scala\\.(Tuple\\d.*|Some|None\\$|Symbol|Enumeration\\$.*|runtime\\.BoxedUnit)",
              "scala\\.util\\.(Left|Right|Success|Failure)",
              "scala\\.math\\..+|scala\\.reflect\\.(ClassTag|ManifestFactory)\\$.*",
              JdkClasses.STRICT_SCALA_COLLECTION.pattern(),
              "com\\.google\\.common\\.((collect|primitives)\\.[^.]+|base\\.(Present|Absent))"));

  /**
   * Other libraries' classes that hold only data, and call no class or method that the data names.
   * Unlike the classes above, they must be listed under strict registration.
   */
  private static final Pattern PLAIN_VALUES =
      Pattern.compile(
          String.join(
              "|",
              "com\\.fasterxml\\.jackson\\.databind\\.node\\.((Array|BigInteger|Binary|Boolean|Decimal"
                  + "|Double|Float|Int|Long|Missing|Null|Object|Short|Text)Node"
                  + "|JsonNodeFactory|NodeSerialization)",
              "com\\.google\\.gson\\.(Json(Array|Null|Object|Primitive)"
                  + "|internal\\.(LazilyParsedNumber|LinkedTreeMap))",
              "org\\.apache\\.avro\\.(Schema|util\\.Utf8|generic\\.PrimitivesArrays\\$.*"
                  + "|generic\\.GenericData\\$(Array|EnumSymbol|Fixed|Record))",
              "org\\.apache\\.commons\\.lang3\\.(tuple\\.(Imm|M)utable(Pair|Triple)|math\\.Fraction"
                  + "|mutable\\.Mutable(Boolean|Byte|Double|Float|Int|Long|Object|Short))",
              "org\\.apache\\.hadoop\\.io\\.(Text"
                  + "|(Boolean|Bytes?|Double|Float|V?Int|V?Long|Null|Short)Writable)",
              "org\\.joda\\.time\\.((Mutable)?DateTime|Local(Date|Time|DateTime)|Instant|Duration"
                  + "|Interval|Period|PeriodType|YearMonth|MonthDay|DateTimeZone\\$Stub"
                  + "|DurationFieldType\\$.*|chrono\\.ISOChronology\\$Stub)",
              "kotlin\\.(Pair|Triple|Unit|collections\\.Empty(List|Map|Set))"));

  private LibraryTypes() {}

  static boolean isPlainValue(Class<?> type) {
    return PLAIN_VALUES.matcher(type.getName()).matches();
  }

  /**
   * Whether a class shares the package of Jackson's nodes and is no plain value. Printing a {@code
   * POJONode} calls the getters of whatever it holds, so only its name or an explicit pattern
   * admits it.
   */
  static boolean isBesidePlainValues(Class<?> type) {
    return type.getPackageName().equals("com.fasterxml.jackson.databind.node")
        && !isPlainValue(type);
  }

  /**
   * Whether the class belongs to a library whose packages are never trusted just because a field
   * declares one of their classes.
   */
  static boolean isLibrary(Class<?> type) {
    return JdkClasses.isJdk(type) || JdkClasses.isLibrary(type.getName());
  }

  static boolean isListed(Class<?> type) {
    if (type.isPrimitive() || LISTED.matcher(type.getName()).matches()) {
      return true;
    }
    return type.getName().startsWith("java.")
        && (type.isEnum()
            || Throwable.class.isAssignableFrom(type)
            || (type.getPackageName().equals("java.util.concurrent")
                && (Collection.class.isAssignableFrom(type) || Map.class.isAssignableFrom(type))));
  }
}
