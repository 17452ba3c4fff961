package dev.sheaf.internal;

import dev.sheaf.internal.object.JdkClasses;
import java.util.Collection;
import java.util.Map;
import java.util.regex.Pattern;

/** The value and collection types of the JDK, Scala and Guava that every reader may build. */
final class LibraryTypes {
  private static final Pattern LISTED =
      Pattern.compile(
          String.join(
              "|",
              "java\\.lang\\.(Object|String.*|Boolean|Byte|Character|Short|Integer|Long|Float|Double"
                  + "|Number|Enum|Record|Class|StackTraceElement)",
              "java\\.(math|text|util|util\\.regex|util\\.concurrent\\.(atomic|locks))\\.[^.]+",
              "java\\.util\\.concurrent\\.(ConcurrentHashMap\\$Segment|SynchronousQueue\\$.*)",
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

  private LibraryTypes() {}

  /** Whether the class belongs to a library whose packages no expected class opens. */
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
