package dev.sheaf.internal.trust;

import java.util.Collection;
import java.util.List;
import java.util.Map;
import java.util.TreeMap;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import java.util.stream.Collectors;

/**
 * Suggests a few {@code allow} patterns that admit the given classes, and no classes of other
 * organisations.
 */
public final class AllowPatterns {
  /** The prefix of a package's name that identifies its owner. Some domains have many owners. */
  private static final Pattern OWNER =
      Pattern.compile(
          "((com|io)\\.(github|gitlab|google)|org\\.(apache|eclipse|springframework)|net\\.sf"
              + "|[a-z]{2}\\.(ac|co|com|gov|net|org)|[^.]+)(\\.[^.]+)?");

  private AllowPatterns() {}

  public static List<String> covering(Collection<Class<?>> classes) {
    Map<String, List<Class<?>>> byOwner =
        classes.stream()
            .collect(
                Collectors.groupingBy(AllowPatterns::ownerOf, TreeMap::new, Collectors.toList()));
    return byOwner.values().stream().map(AllowPatterns::patternOf).toList();
  }

  /**
   * The widest prefix that may be suggested for a class. A library's class gets only its own name,
   * because other classes of its package may run code that the data chooses.
   */
  private static String ownerOf(Class<?> type) {
    Matcher owner = OWNER.matcher(type.getPackageName());
    return LibraryTypes.isLibrary(type)
            || LibraryTypes.isBesidePlainValues(type)
            || !owner.lookingAt()
        ? type.getName()
        : owner.group();
  }

  private static String patternOf(List<Class<?>> classes) {
    if (classes.size() == 1) {
      return classes.get(0).getName();
    }
    List<String> packages =
        classes.stream().map(type -> type.getPackageName() + ".").distinct().toList();
    String common = packages.get(0);
    for (String each : packages) {
      while (!each.startsWith(common)) {
        common = common.substring(0, common.lastIndexOf('.', common.length() - 2) + 1);
      }
    }
    return common + (packages.size() == 1 ? "*" : "**");
  }
}
