package dev.sheaf.spark.internal.files;

import dev.sheaf.internal.graph.ClassFinder;
import dev.sheaf.internal.graph.UntrustedException;
import dev.sheaf.internal.trust.AllowPatterns;
import dev.sheaf.internal.trust.Loaders;
import dev.sheaf.internal.trust.Trust;
import dev.sheaf.spark.internal.Settings;
import java.util.List;
import java.util.stream.Stream;
import org.apache.spark.SparkConf;

/**
 * Finds the classes of an object file. A file may come from anywhere, so the library's rules of
 * trust hold as well as the application's own.
 */
record FileTrust(List<Class<?>> expected, Trust trust, Loaders application) implements ClassFinder {
  static final String ALLOW = "spark.sheaf.allow";

  static FileTrust of(String[] expectedNames, SparkConf conf, Settings.Setup setup) {
    ClassLoader context = Thread.currentThread().getContextClassLoader();
    Loaders application = new Loaders(context, null, null, setup.trust(), Object.class);
    List<String> allowed =
        Settings.split(conf.get(ALLOW, "")).stream().map(Trust::checkPattern).toList();
    return new FileTrust(
        Stream.of(expectedNames).<Class<?>>map(application::find).toList(),
        new Trust(allowed, List.of(), false),
        application);
  }

  @Override
  public Class<?> find(String name) {
    Class<?> type = application.find(name);
    if (type.isEnum()) { // An EnumSet or EnumMap initialises the class that it is given.
      admit(type);
    }
    return type;
  }

  @Override
  public void admit(Class<?> type) {
    if (expected.stream().noneMatch(root -> trust.admits(type, root))) {
      throw new UntrustedException(
          type,
          refused ->
              Trust.refusal(refused, expected.get(0))
                  + ". If you trust the file's source, pass the classes to SheafFiles.read as well, or set "
                  + ALLOW
                  + "="
                  + String.join(",", AllowPatterns.covering(refused)));
    }
    application.admit(type);
  }
}
