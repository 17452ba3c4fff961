package dev.sheaf.internal.trust;

import dev.sheaf.CustomCodec;
import dev.sheaf.internal.graph.UntrustedException;
import dev.sheaf.internal.reflect.ClassCache;
import java.lang.reflect.Type;
import java.util.Collection;
import java.util.List;
import java.util.regex.Pattern;
import java.util.stream.Collectors;
import java.util.stream.Stream;

/** Decides which classes a stream may choose to build. See {@code docs/reference/trust.md}. */
public final class Trust {
  /** For data that an application sends to itself. */
  public static final Trust EVERYTHING = new Trust(List.of("**"), List.of(), false);

  private static final ClassCache<DeclaredTypes> DECLARED = new ClassCache<>(DeclaredTypes::new);

  private final List<String> patterns;

  private final List<CustomCodec<?, ?>> codecs;

  private final boolean strict;
  private final boolean admitsAll;

  public Trust(List<String> patterns, List<CustomCodec<?, ?>> codecs, boolean strict) {
    this.patterns = patterns.stream().map(Trust::elementName).toList();
    this.strict = strict;
    this.admitsAll = patterns.contains("**");
    this.codecs = List.copyOf(codecs);
  }

  /**
   * Returns the pattern if it is a class name, {@code package.*}, {@code package.**} or {@code **}.
   */
  public static String checkPattern(String pattern) {
    if (!Pattern.matches("\\*\\*|[^\\s*;,]*[^\\s*;,.](\\.\\*\\*?)?", pattern)) {
      throw new IllegalArgumentException(
          "\"" + pattern + "\" is not a class name, \"com.acme.*\", \"com.acme.**\" or \"**\"");
    }
    return pattern;
  }

  /**
   * The element class of an array class's name. Allowing an array class allows its element class.
   */
  private static String elementName(String pattern) {
    return pattern.replaceFirst("^\\[+L(.+);$", "$1");
  }

  boolean admitsAll() {
    return admitsAll;
  }

  /** Whether the class may be written. */
  public boolean isRegistered(Class<?> type) {
    return !strict || isNamed(type);
  }

  private boolean isNamed(Class<?> type) {
    return patterns.stream().anyMatch(pattern -> matches(pattern, type))
        || codecs.stream().anyMatch(codec -> codec.type() == type || codec.storedType() == type)
        || LibraryTypes.isListed(type);
  }

  /** Whether a reader that expects one type may build a class. */
  public boolean admits(Class<?> type, Type expected) {
    if (type.isArray() || isNamed(type)) { // Making an array runs no code of its element class.
      return true;
    }
    return !strict
        && (LibraryTypes.isPlainValue(type)
            || Stream.concat(
                    ExpectedType.classesIn(expected), codecs.stream().map(CustomCodec::storedType))
                .anyMatch(root -> DECLARED.get(root).admits(type)));
  }

  void check(Class<?> type, Type expected) {
    if (!admits(type, expected)) {
      throw new UntrustedException(
          type, refused -> strict ? unregistered(refused) : untrusted(refused, expected));
    }
  }

  private static String unregistered(Collection<Class<?>> refused) {
    return "Cannot read %s: registration is required, and %s not registered"
        .formatted(namesOf(refused), refused.size() == 1 ? "it is" : "they are");
  }

  private static String untrusted(Collection<Class<?>> refused, Type expected) {
    return "%s. If you trust the data's source, add Sheaf.builder().allow(\"%s\")"
        .formatted(
            refusal(refused, expected), String.join("\", \"", AllowPatterns.covering(refused)));
  }

  /** The start of the message about some classes that are not trusted. */
  public static String refusal(Collection<Class<?>> refused, Type expected) {
    return "Cannot read %s: %s not among the classes that are trusted when reading %s"
        .formatted(
            namesOf(refused), refused.size() == 1 ? "it is" : "they are", expected.getTypeName());
  }

  private static String namesOf(Collection<Class<?>> classes) {
    return classes.stream().map(Class::getName).sorted().collect(Collectors.joining(", "));
  }

  public static boolean matches(String pattern, Class<?> type) {
    if (pattern.endsWith("**")) {
      return type.getName().startsWith(pattern.substring(0, pattern.length() - 2));
    }
    return pattern.equals(type.getName()) || pattern.equals(type.getPackageName() + ".*");
  }
}
