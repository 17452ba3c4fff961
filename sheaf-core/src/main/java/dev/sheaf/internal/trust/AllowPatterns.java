package dev.sheaf.internal.trust;

import java.util.Collection;
import java.util.List;
import java.util.Map;
import java.util.TreeMap;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import java.util.stream.Collectors;

/** Suggests the few patterns that admit some classes, and no other owner's classes. */
public final class AllowPatterns {
  /** The part of a package's name that says whose it is. Some domains have many owners. */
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

  /** A library's class stands alone, since its neighbours may run code of the data's choice. */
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
